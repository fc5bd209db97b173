_id: backpack00000000
name: Backpack
type: container
system:
  identifier: backpack
  price: { value: 2, denomination: gp }
  weight: { value: 5, units: lb }
