_id: torch00000000000
name: Torch
type: consumable
system:
  identifier: torch
  price: { value: 1, denomination: cp }
  weight: { value: 1, units: lb }
  type: { value: trinket }
