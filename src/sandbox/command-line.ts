import { dirname } from "node:path";
import { type Limits, MIB } from "./limits.ts";
import type { View } from "./view.ts";

export interface Plan {
  bwrap: string;
  view: View;
  /** Where the copy goes. */
  folder: string;
  copyBytes: number;
  limits: Limits;
  command: string;
}

/** The descriptors beyond the usual three. bubblewrap writes its child's pid to `info`, and `START` a line to `ready`. */
export const FD = { info: 3, ready: 4, firstFile: 5 } as const;

const USER = "1000";
const NOBODY = "65534";
const HOME = "/tmp/home";

/** Each is sent on a descriptor of its own. */
export const MADE_FILES = {
  "/etc/passwd": `court:x:${USER}:${USER}::${HOME}:/bin/bash\n`,
  "/etc/group": `court:x:${USER}:\n`,
  "/etc/hosts": "127.0.0.1 localhost court\n::1 localhost\n",
};

export const VARIABLES = { HOME, USER: "court", LANG: "C.UTF-8", TZ: "UTC", TERM: "dumb", NO_COLOR: "1", CI: "1" };

/**
 * Unpacks the copy from standard input, and runs the command. If Court has gone by then, the write to `ready` ends it.
 * The output goes through `cat`, since Node gives a child a socket, which cannot be opened as /dev/stdout.
 */
const START = `set -e
mkdir -p ${HOME}
tar -xf -
echo 1000 >/proc/self/oom_score_adj
echo >&${FD.ready}
set +e
exec </dev/null ${FD.ready}>&- > >(exec cat)
reader=$!
PATH=$1 "\${@:2}" 2>&1
code=$?
exec >&-
for pid in /proc/[0-9]*; do
  case \${pid##*/} in 1 | $$ | $reader) ;; *) kill -KILL \${pid##*/} ;; esac
done
wait $reader
exit $code`;

export function scratchFolders(folder: string): string[] {
  return ["/tmp", "/dev/shm", folder];
}

/**
 * The kernel exempts root from the limit on processes, and lets it change devices and settings that it owns. So root
 * starts the sandbox as `nobody`, from an outer one whose only job is to let `nobody` reach what is to be bound.
 */
function asNobody({ bwrap, view }: Plan): string[] {
  const sources = [...new Set([...view.binds.map(({ source }) => source), bwrap])];
  return [
    ...[bwrap, "--unshare-pid", "--die-with-parent", "--info-fd", String(FD.info)],
    ...["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"],
    // A new /proc can be mounted only where a whole one is in sight.
    ...["--proc", "/proc", "--bind", "/proc", "/.proc", "--dev", "/dev", "--dir", "/tmp"],
    ...[...new Set(sources.map(dirname))].flatMap((folder) => ["--dir", folder]),
    ...sources.flatMap((source) => ["--ro-bind", source, source]),
    ...view.links.flatMap(({ path, target }) => (dirname(path) === "/" ? ["--symlink", target, path] : [])),
    ...["--", "/usr/bin/setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups", "--inh-caps=-all"],
  ];
}

function mounts({ view, folder, copyBytes, limits }: Plan): string[] {
  const scratch = (path: string, bytes: number): string[] => ["--size", String(bytes), "--tmpfs", path];
  const bind = ({ source, target }: View["binds"][number]): string[] => ["--ro-bind", source, target];
  // The checkout may itself lie in a folder that is bound, and its copy must then cover it.
  const around = view.binds.filter(({ target }) => folder.startsWith(`${target}/`));
  return [
    ...["--proc", "/proc", "--dev", "/dev", ...scratch("/dev/shm", limits.diskBytes)],
    ...scratch("/tmp", limits.diskBytes),
    ...around.flatMap(bind),
    ...scratch(folder, copyBytes + limits.diskBytes),
    ...view.binds.filter((each) => !around.includes(each)).flatMap(bind),
    ...view.links.flatMap(({ path, target }) => ["--symlink", target, path]),
    ...view.masks.flatMap(({ path, isFolder }) =>
      isFolder ? ["--tmpfs", path, "--remount-ro", path] : ["--ro-bind", "/dev/null", path],
    ),
    ...Object.keys(MADE_FILES).flatMap((path, index) => ["--file", String(FD.firstFile + index), path]),
    // These two are in memory too, and have no size.
    ...["--remount-ro", "/dev", "--remount-ro", "/"],
  ];
}

/** The program to start, and its arguments. */
export function commandLine(plan: Plan): string[] {
  const { bwrap, view, folder, limits, command } = plan;
  // `watch.ts` stops a command at its limits and says which. These kernel limits hold between two of its checks.
  const ceilings = [`--nproc=${limits.processes + 16}`, `--data=${2 * limits.memoryBytes + 512 * MIB}`, "--core=0"];
  return [
    ...(process.getuid?.() === 0 ? [...asNobody(plan), bwrap] : [bwrap, "--info-fd", String(FD.info)]),
    ...["--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session"],
    ...["--uid", USER, "--gid", USER, "--hostname", "court", "--clearenv"],
    ...Object.entries({ ...VARIABLES, PATH: "/usr/bin:/bin" }).flatMap((variable) => ["--setenv", ...variable]),
    ...mounts(plan),
    ...["--chdir", folder, "--", "/bin/bash", "--norc", "-c", START, "bash", view.programs.join(":")],
    ...["/usr/bin/prlimit", ...ceilings, "/bin/bash", "--norc", "-c", "--", command],
  ];
}
