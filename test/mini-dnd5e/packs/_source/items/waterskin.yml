_id: waterskin0000000
name: Waterskin
type: consumable
system:
  identifier: waterskin
  price: { value: 2, denomination: sp }
  weight: { value: 5, units: lb }
  type: { value: food }
