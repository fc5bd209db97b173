_id: crowbar000000000
name: Crowbar
type: loot
system:
  identifier: crowbar
  price: { value: 2, denomination: gp }
  weight: { value: 5, units: lb }
