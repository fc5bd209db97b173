_id: hempenrope000000
name: Hempen Rope
type: consumable
system:
  identifier: hempen-rope
  price: { value: 1, denomination: gp }
  weight: { value: 10, units: lb }
  type: { value: trinket }
