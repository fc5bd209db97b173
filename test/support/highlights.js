/** The spaces that one of the module's highlight layers shows to a seat, as sorted "column,row". */
export function highlighted(seat, layer) {
  const spaces = seat.canvas.interface.grid.getHighlightLayer(`house-rules-5e.${layer}`)?._spaces ?? [];
  return spaces.map(({ x, y }) => `${x / 100},${y / 100}`).sort();
}
