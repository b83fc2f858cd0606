import { steadily } from "./steady.js";

/** A diagram shrinks to fit until its letters are this many pixels high. It then scrolls. */
const SMALLEST_LETTERS = 11;
/** Mermaid's gaps have a fixed width, so large letters in narrow boxes, scaled down, leave the most room for words. */
const ON_A_PHONE = {
  themeVariables: { fontSize: "28px" },
  flowchart: { wrappingWidth: 170, rankSpacing: 12, nodeSpacing: 24, padding: 12, diagramPadding: 2 },
};

let loading;
let count = 0;

/** Mermaid is large, so it is fetched only once a page has a diagram. */
function loadMermaid() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement("script"), { src: "/_page/assets/mermaid.js", onload, onerror }),
    );
  }).then(() => {
    const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "default";
    const sizes = matchMedia("(max-width: 600px)").matches && ON_A_PHONE;
    window.mermaid.initialize({
      startOnLoad: false,
      securityLevel: "strict",
      suppressErrorRendering: true,
      theme,
      ...sizes,
    });
    return window.mermaid;
  });
  return loading;
}

function keepLegible(svg) {
  const letters = Number.parseFloat(getComputedStyle(svg.querySelector("text") ?? svg).fontSize);
  svg.style.minWidth = `${(svg.viewBox.baseVal.width * SMALLEST_LETTERS) / letters}px`;
}

export async function drawDiagrams() {
  for (const code of document.querySelectorAll("pre > code.language-mermaid")) {
    const block = code.parentElement;
    if (block.dataset.diagram) continue;
    block.dataset.diagram = "drawing";
    try {
      const mermaid = await loadMermaid();
      const { svg } = await mermaid.render(`diagram-${++count}`, code.textContent);
      const figure = Object.assign(document.createElement("figure"), { className: "diagram", innerHTML: svg });
      steadily(() => {
        block.replaceWith(figure);
        keepLegible(figure.querySelector("svg"));
      });
    } catch {
      block.dataset.diagram = "failed";
    }
  }
}
