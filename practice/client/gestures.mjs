// What the mouse and the keys do on the map.
import { element, followPointer, px } from "./dom.mjs";
import { isTyping } from "./keyboard.mjs";
import { activeTool } from "./token-tools.mjs";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const tokenOf = (node) => canvas.tokens.get(node?.closest(".token")?.dataset.tokenId);

const toggleTarget = (token, { shiftKey }) => token.setTarget(!token.isTargeted, { releaseOthers: !shiftKey });

/** Where a token would stand after a step of whole squares, kept on the map. */
function stepped({ document: token }, columns, rows) {
  const [{ size }, { width, height }] = [canvas.grid, token.getSize()];
  return {
    x: Math.clamp(token.x + columns * size, 0, canvas.scene.width - width),
    y: Math.clamp(token.y + rows * size, 0, canvas.scene.height - height),
  };
}

function moveSelected(columns, rows) {
  const moves = canvas.tokens.controlled.map((token) => ({ _id: token.id, ...stepped(token, columns, rows) }));
  return canvas.scene.updateEmbeddedDocuments("Token", moves);
}

function pressToken(board, event, token) {
  const wasSelected = token.controlled;
  if (!wasSelected) token.control({ releaseOthers: !event.shiftKey });
  const squares = ({ x, y }) => [x, y].map((pixels) => Math.round(pixels / board.camera.scale / canvas.grid.size));
  followPointer(event, {
    click: () => wasSelected && event.shiftKey && token.release(),
    move(offset) {
      const step = squares(offset);
      for (const other of canvas.tokens.controlled) {
        const { x, y } = stepped(other, ...step);
        Object.assign(board.viewOf(other).style, px({ left: x, top: y }));
      }
      const { x, y, elevation } = token.document;
      board.ruler.show(token.ruler, [
        { x, y, elevation },
        { ...stepped(token, ...step), elevation },
      ]);
    },
    drop(offset) {
      board.ruler.hide();
      moveSelected(...squares(offset)).finally(board.redraw);
    },
  });
}

/** A ruler's end takes the height of the token that it rests on. */
function measure(board, event) {
  const end = (pointer) => ({
    ...canvas.grid.getCenterPoint(board.pointAt(pointer)),
    elevation: tokenOf(pointer.target)?.document.elevation ?? 0,
  });
  const from = end(event);
  followPointer(event, { move: (offset, pointer) => board.ruler.show(canvas.controls.ruler, [from, end(pointer)]) });
}

function selectByBox(board, event) {
  const [from, box] = [board.pointAt(event), element("div", { className: "selection-box" })];
  const area = (pointer) => {
    const { x, y } = board.pointAt(pointer);
    const [left, top] = [Math.min(x, from.x), Math.min(y, from.y)];
    return { left, top, width: Math.abs(x - from.x), height: Math.abs(y - from.y) };
  };
  if (!event.shiftKey) canvas.tokens.releaseAll();
  followPointer(event, {
    move: (offset, pointer) => Object.assign(board.scene.appendChild(box).style, px(area(pointer))),
    drop(offset, pointer) {
      box.remove();
      const { left, top, width, height } = area(pointer);
      const inside = ({ center: { x, y } }) => x.between(left, left + width) && y.between(top, top + height);
      for (const token of canvas.tokens.placeables.filter(inside)) token.control({ releaseOthers: false });
    },
  });
}

function panOrOpenHUD(board, event, token) {
  const { x, y } = board.camera;
  followPointer(event, {
    move: (offset) => board.look({ x: x + offset.x, y: y + offset.y }),
    click() {
      if (!token?.isOwner) return;
      if (!token.controlled) token.control();
      canvas.tokens.hud.bind(token);
    },
  });
}

function press(board, event) {
  const token = tokenOf(event.target);
  const tool = activeTool();
  board.ruler.hide();
  canvas.tokens.hud.close();
  if (event.button !== 0) panOrOpenHUD(board, event, token);
  else if (event.ctrlKey || event.metaKey || tool === "ruler") measure(board, event);
  else if (!token) selectByBox(board, event);
  else if (tool === "target" || !token.isOwner) toggleTarget(token, event);
  else pressToken(board, event, token);
}

function zoom(board, event) {
  const scale = Math.clamp(board.camera.scale * (event.deltaY < 0 ? 1.1 : 1 / 1.1), 0.25, 2);
  const { x, y } = board.pointAt(event);
  board.look({ scale, x: event.clientX - x * scale, y: event.clientY - y * scale });
}

function openSheet({ target }) {
  const actor = tokenOf(target)?.actor;
  if (actor?.testUserPermission(game.user, "LIMITED")) actor.sheet.render({ force: true });
}

export function listenToGestures(board) {
  const { viewport } = board;
  viewport.addEventListener("pointerdown", (event) => press(board, event));
  viewport.addEventListener("dblclick", openSheet);
  viewport.addEventListener("wheel", (event) => zoom(board, event), { passive: true });
  viewport.addEventListener("keydown", ({ key }) => key in ARROWS && moveSelected(...ARROWS[key]));
  addEventListener("contextmenu", (event) => isTyping(event) || event.preventDefault());
  addEventListener("keydown", (event) => {
    const pointedAt = tokenOf(viewport.querySelector(".token:hover"));
    if (event.code === "KeyT" && pointedAt && !game.keyboard.hasFocus) toggleTarget(pointedAt, event);
  });
}
