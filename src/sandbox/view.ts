import { lstatSync, readlinkSync } from "node:fs";

/** What a sandbox shows of the machine. Paths are absolute, and nothing in it can be written to. */
export interface View {
  binds: { source: string; target: string }[];
  links: { path: string; target: string }[];
  /** What lies inside a bind and must not be read. */
  masks: { path: string; isFolder: boolean }[];
  /** The folders for `PATH`. */
  programs: string[];
}

export function joinViews(...views: Partial<View>[]): View {
  return {
    binds: views.flatMap((view) => view.binds ?? []),
    links: views.flatMap((view) => view.links ?? []),
    masks: views.flatMap((view) => view.masks ?? []),
    programs: [...new Set(views.flatMap((view) => view.programs ?? []))],
  };
}

/** Those of the paths that exist, each in its own place. A link stays a link, so it brings nothing along. */
export function inPlace(paths: string[]): View {
  return joinViews(
    ...paths.map((path) => {
      const found = lstatSync(path, { throwIfNoEntry: false });
      if (found?.isSymbolicLink()) return { links: [{ path, target: readlinkSync(path) }] };
      return found ? { binds: [{ source: path, target: path }] } : {};
    }),
  );
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
