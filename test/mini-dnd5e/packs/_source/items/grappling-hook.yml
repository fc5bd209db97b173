_id: grapplinghook000
name: Grappling Hook
type: loot
system:
  identifier: grappling-hook
  price: { value: 2, denomination: gp }
  weight: { value: 4, units: lb }
