import { z } from "zod";
import { jsonAs } from "../../text/json.ts";

const Notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

export function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}

/** A Jupyter notebook's cells without their outputs, which are mostly pictures. Undefined if the text is no notebook. */
export function cellsOf(text: string): string | undefined {
  return jsonAs(Notebook, text)
    ?.cells.map(({ cell_type, source }, index) => `# %% cell ${index + 1}, ${cell_type}\n${[source].flat().join("")}`)
    .join("\n");
}
