_id: rations000000000
name: Rations
type: consumable
system:
  identifier: rations
  price: { value: 5, denomination: sp }
  weight: { value: 2, units: lb }
  type: { value: food }
