export const code = (value) => (value === "" ? "empty" : `\`${value}\``);

export const markdownTable = (head, rows) =>
  rows.length ? [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n") : "";
