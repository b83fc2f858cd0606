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
    window.mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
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
      block.replaceWith(Object.assign(document.createElement("figure"), { className: "diagram", innerHTML: svg }));
    } catch {
      block.dataset.diagram = "failed";
    }
  }
}
