_id: spyglass00000000
name: Spyglass
type: loot
system:
  identifier: spyglass
  price: { value: 1000, denomination: gp }
  weight: { value: 1, units: lb }
