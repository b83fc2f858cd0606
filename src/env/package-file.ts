/** A file at the top of Court's own package. This module is two folders below it, both in `src/` and in `dist/`. */
export function packageFile(name: string): URL {
  return new URL(`../../${name}`, import.meta.url);
}
