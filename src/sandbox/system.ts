import { readdirSync } from "node:fs";
import { inPlace, type View } from "./view.ts";

// Not all of /usr: its etc folders hold registry tokens, and container images keep applications in its src.
const PARTS = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const FOLDERS = ["", "/usr", "/usr/local"].flatMap((prefix) => PARTS.map((part) => `${prefix}/${part}`));
const IN_ETC = /^(?:alternatives|ld\.so\.cache|os-release|protocols|services|mime\.types|java-\d+-openjdk)$/;

/** The distribution's programs and libraries, with the few files of /etc that they need to start. */
export function systemView(): View {
  const settings = readdirSync("/etc").flatMap((name) => (IN_ETC.test(name) ? `/etc/${name}` : []));
  return {
    ...inPlace([...FOLDERS, ...settings, "/etc/ssl/certs"]),
    programs: ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"],
  };
}
