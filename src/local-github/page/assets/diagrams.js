import { steadily } from "./steady.js";

/** A diagram shrinks no further than this to fit. It then scrolls, and its words stay legible. */
const LEAST_SCALE = 0.8;
const ON_A_PHONE = {
  themeVariables: { fontSize: "14px" },
  flowchart: { wrappingWidth: 110, minNodeWidth: 40, rankSpacing: 12, nodeSpacing: 12, padding: 6, diagramPadding: 2 },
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

export async function drawDiagrams() {
  for (const code of document.querySelectorAll("pre > code.language-mermaid")) {
    const block = code.parentElement;
    if (block.dataset.diagram) continue;
    block.dataset.diagram = "drawing";
    try {
      const mermaid = await loadMermaid();
      const { svg } = await mermaid.render(`diagram-${++count}`, code.textContent);
      const figure = Object.assign(document.createElement("figure"), { className: "diagram", innerHTML: svg });
      const drawing = figure.querySelector("svg");
      drawing.style.minWidth = `${drawing.viewBox.baseVal.width * LEAST_SCALE}px`;
      steadily(() => block.replaceWith(figure));
    } catch {
      block.dataset.diagram = "failed";
    }
  }
}
