import type { PathTest } from "./glob.ts";
import { matchExclusions } from "./glob.ts";

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");
const named = (names: string): string => `(?:^|/)(?:${names})$`;
const inFolder = (names: string): string => `(?:^|/)(?:${names})/`;

const SECRET = anyOf(
  named(String.raw`\.env(?:rc)?|\.env[._-](?!(?:example|sample|template|dist)$)[^/]*|\.dev\.vars`),
  named(
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|kubeconfig|\.?credentials|\.git-credentials|\.docker/config\.json`,
  ),
  named(String.raw`[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|s3cfg|dockercfg|vault-token)`),
  named(
    String.raw`\.?(?:secrets?|credentials|client_secret|service[-_]?account)(?:[._-][^/]*)?\.(?:json|ya?ml|toml|ini|txt|properties|xml)`,
  ),
  String.raw`\.(?:env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|gpg|tfstate|tfvars)(?:\.(?:bak|backup|old|orig|json))?$`,
  String.raw`(?:^|/)\.(?:env|ssh|aws|gnupg|secrets)(?:/|$)`,
);

const GENERATED = anyOf(
  named(String.raw`package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|packages\.lock\.json`),
  inFolder("node_modules|vendor|third_party|dist|generated|__generated__"),
  "^(?:build|out|target|coverage)/",
  String.raw`^\.github/actions/court/action/`,
  String.raw`\.(?:lock|lockb|lockfile|map|svg|min\.\w+|generated\.\w+|pb\.\w+)$|_pb2\.py$`,
);
const SAMPLE = anyOf(inFolder("__snapshots__|snapshots?|goldens?|fixtures?|testdata"), String.raw`\.(?:snap|golden)$`);
const TEST = anyOf(
  inFolder("tests?|__tests__|specs?|e2e|bench|benches|benchmarks?"),
  String.raw`[._-](?:test|spec)s?\.\w+$|(?:^|/)test_[^/]*$`,
);
const PROSE = /\.(?:mdx?|markdown|rst|adoc|txt)$/i;
const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|bmp|ai|psd|eps|pdf|zip|t?gz|bz2|xz|7z|jar|wasm|woff2?|[ot]tf|eot|mp[34]|mov|wav|so|dll|exe|class|pyc)$/i;

/** In the order that a reader wants them. */
const KINDS = ["source", "prose", "test", "sample", "generated"] as const;
export type FileKind = (typeof KINDS)[number];

export function fileKindOf(path: string): FileKind {
  // What a package ships in dist/ is the code that runs.
  if (GENERATED.test(path.startsWith("pkg:") ? path.replace("/dist/", "/") : path)) return "generated";
  if (SAMPLE.test(path)) return "sample";
  if (TEST.test(path)) return "test";
  return PROSE.test(path) ? "prose" : "source";
}

export function rankOf(path: string): number {
  return KINDS.indexOf(fileKindOf(path));
}

export function looksBinary(path: string): boolean {
  return BINARY.test(path);
}

/** By its name alone. A path with a control character counts too, since it could pass for a line of Court's own. */
export function looksSecret(path: string): boolean {
  return SECRET.test(path) || /[\p{Cc}\u2028\u2029]/u.test(path);
}

/** The paths that never reach a model or an agent. */
export function withheldBy(excluded: readonly string[]): PathTest {
  const isExcluded = matchExclusions(excluded);
  return (path) => looksSecret(path) || isExcluded(path);
}
