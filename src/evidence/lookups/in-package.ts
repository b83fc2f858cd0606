import { leavesRepo } from "../citations/references.ts";
import { isPackagePath, type OpenPackage, type Packages } from "../code/packages.ts";
import type { Revision } from "../code/revision.ts";
import type { Surroundings } from "./lookup.ts";
import { listing, type Result, saying } from "./result.ts";

export const PACKAGE_HELP =
  ' "pkg:" lists the installed dependencies, and "pkg:NAME/PATH" is a path in one, for "list", "read" or a search\'s "in". Cite it as pkg:NAME/PATH:10-20.';

type LookUp = (revision: Revision, path: string) => Promise<Result>;

async function packageList(packages: Packages): Promise<Result> {
  const nearestFirst = (await packages.list()).toSorted((a, b) => a.depth - b.depth);
  const names = [...new Set(nearestFirst.map(({ name, version }) => `${name}@${version}`))];
  if (names.length === 0) return saying("No package is installed, in node_modules or in a Python environment.");
  return (room) => ({ text: listing("Installed:", names, room, 'Ask for one by name, as "pkg:NAME".') });
}

function headingOf({ installed: { name, version }, otherVersions: [other, ...more] }: OpenPackage): string {
  const others = other ? ` Also installed: ${[other, ...more].join(", ")}, as in pkg:${name}@${other}.` : "";
  return `${name}@${version}, as installed.${others}\n`;
}

/** Makes a look-up in the repository or, for a path that begins with `pkg:`, in that package. */
export async function inCodeOrPackage(around: Surroundings, path: string, lookUp: LookUp): Promise<Result> {
  const { revision, packages } = around;
  if (!isPackagePath(path)) return lookUp(revision, path);
  if (!packages) return saying("Installed packages cannot be read where this debate is held.");
  if (/^pkg:[/*]*$/.test(path.trim())) return packageList(packages);
  if (leavesRepo(path.replace("pkg:", ""))) return saying(`${JSON.stringify(path)} is outside the package's folder.`);
  const found = await packages.open(path);
  if ("problem" in found) return saying(found.why);
  const heading = headingOf(found);
  const result = await lookUp(found.revision, found.path);
  return (room) => {
    const shown = result(room - heading.length);
    return { ...shown, text: heading + shown.text };
  };
}
