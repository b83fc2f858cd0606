import type { Variables } from "./variables.ts";

/** The embedded GitHub and a local model are on this machine, where a proxy cannot reach them. */
const THIS_MACHINE = "localhost,127.0.0.1,0.0.0.0,[::1]";
/** After so long a silence, Node's `fetch` gives up by itself. */
const FETCH_PATIENCE_SEC = 300;

function inEitherCase(variables: Variables, name: string): string {
  return variables[name.toLowerCase()]?.trim() || variables[name]?.trim() || "";
}

function proxyIn(variables: Variables, name: string): string {
  const given = inEitherCase(variables, name);
  // As curl does, it takes a bare host:port.
  const address = given && !given.includes("://") ? `http://${given}` : given;
  if (address && !(URL.canParse(address) && /^(https?|socks5?):/i.test(address))) {
    throw new Error(`${name} is not valid. Set it to the proxy's address, such as http://proxy.example:3128.`);
  }
  return address;
}

/** Makes every `fetch` of this process obey the proxy variables, and wait as long as a model may be silent. */
export async function setUpNetwork(variables: Variables): Promise<void> {
  const httpProxy = proxyIn(variables, "HTTP_PROXY");
  const httpsProxy = proxyIn(variables, "HTTPS_PROXY");
  const silenceSec = Number(variables.COURT_MODEL_TIMEOUT_SEC) || 0;
  // The library is large, and most starts do not need it.
  if (!httpProxy && !httpsProxy && silenceSec <= FETCH_PATIENCE_SEC) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = (await import("undici")).default;
  const exempt = inEitherCase(variables, "NO_PROXY");
  const noProxy = exempt.split(/[,\s]/).includes("*") ? "*" : `${exempt},${THIS_MACHINE}`;
  const timeout = silenceSec > FETCH_PATIENCE_SEC ? 0 : FETCH_PATIENCE_SEC * 1000;
  setGlobalDispatcher(
    new EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy, headersTimeout: timeout, bodyTimeout: timeout }),
  );
}
