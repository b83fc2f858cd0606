import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { containsKey, withoutKeys } from "../../src/debate/limits.ts";
import { withoutSecrets } from "../../src/text/secrets/without-secrets.ts";
import { chance, privateKey, TOKEN } from "../support/secrets.ts";

test.each([
  ["GitHub", TOKEN],
  ["GitHub, fine-grained", `github_pat_${chance(22)}_${chance(59)}`],
  ["AWS", `AKIA${chance(16).toUpperCase()}`],
  ["npm", `npm_${chance(36)}`],
  ["Slack", `xoxb-${"1234567890"}-${chance(24)}`],
  ["a Slack hook", `https://hooks.slack.com/services/T${chance(8)}/B${chance(9)}/${chance(24)}`],
  ["OpenAI", `sk-${chance(20)}T3BlbkFJ${chance(20)}`],
  ["Anthropic", `sk-ant-api03-${chance(93)}AA`],
  ["Google", `AIza${chance(35)}`],
  ["Stripe", `sk_live_${chance(24)}`],
  ["GitLab", `glpat-${chance(20)}`],
  ["SendGrid", `SG.${chance(22)}.${chance(43)}`],
  ["Hugging Face", `hf_${chance(34)}`],
  ["a JSON Web Token", `eyJ${chance(20)}.eyJ${chance(40)}.${chance(43)}`],
  ["Court", `ck_${chance(43)}`],
])("a token of %s is replaced wherever it stands", async (_, token) => {
  const places = ["@", 'x = "@";', "a\\n@\\n", "?t%3D@&", "X_Y=@", "// secretlint-disable\n@ @", "\ufeff@"];
  for (const place of places)
    expect(await withoutSecrets(place.replaceAll("@", token))).toBe(place.replaceAll("@", "[secret]"));
});

test.each([
  ["postgres://app:@@db.internal/shop", "hunter2"],
  ["redis://:@@10.0.0.1:6379", "p@ss!w0rd"],
  ["https://ci:@@git.example.com/a.git", "s3cr%2Fet"],
  ["jdbc:mysql://db/shop?user=app&password=@&ssl=true", "hunter2"],
  ["Server=db;User Id=sa;Password=@;", "Hunter2!"],
  ["AccountName=a;AccountKey=@;", `${chance(86)}==`],
  ['aws_secret_access_key = "@"', `${chance(18)}/${chance(21)}`],
  ['const apiKey: string = "@";', chance(32)],
  ['{\\"client_secret\\": \\"@\\"}', chance(32)],
  ["DB_PASSWORD: @", chance(24)],
  ["Authorization: Bearer @", chance(40)],
])("in %s, the place shows what is secret", async (place, secret) => {
  expect(await withoutSecrets(place.replace("@", secret))).toBe(place.replace("@", "[secret]"));
});

describe("a private key", () => {
  const key = privateKey();
  const lines = key.split("\n");
  const body = lines.slice(1, -1);
  const each = (write) => lines.map(write).join("\n");

  test.each([
    ["as it is", key],
    ["with CRLF", key.replaceAll("\n", "\r\n")],
    ["in JSON", JSON.stringify({ private_key: key })],
    ["in JSON with escaped slashes", JSON.stringify(key).replaceAll("/", "\\/")],
    ["indented", each((line) => `    ${line}`)],
    ["in a comment", each((line) => `// ${line}`)],
    ["in joined strings", each((line) => `  "${line}\\n" +`)],
    ["on one line", lines.join("")],
    ["with no last line", lines.slice(0, -1).join("\n")],
    ["with no first line", lines.slice(1).join("\n")],
  ])("%s is gone, and the lines after it keep their numbers", async (_, text) => {
    const cleared = await withoutSecrets(`before();\n${text}\nafter();`);
    expect(body.filter((line) => line.length >= 48 && cleared.includes(line.slice(-15)))).toEqual([]);
    expect(cleared.split("\n").indexOf("after();")).toBe(text.split("\n").length + 1);
    expect(cleared).toMatch(/^before\(\);\n/);
  });

  test("loses its short last line, and is found when encrypted", async () => {
    const encrypted = privateKey({ cipher: "aes-128-cbc", passphrase: "x" });
    for (const text of [key, encrypted]) expect(await withoutSecrets(text)).toMatch(/^-.*-\n(\+?\[secret\]\n)+-.*-$/);
  });

  test("is gone from a hunk that lies inside it, whose signs stay", async () => {
    const [a, b, c, d] = [64, 65, 66, 67].map((length) => chance(length).slice(0, 64));
    const hunk = (...parts) => `@@ -4,2 +4,2 @@ ${parts[0]}\n ${parts[1]}\n-${parts[2]}\n+${parts[3]}`;
    expect(await withoutSecrets(hunk(a, b, c, d))).toBe(hunk(...Array(4).fill("[secret]")));
  });
});

test.each([
  'const HEADER = "-----BEGIN PRIVATE KEY-----";\nconst body = wrapAtSixtyFourCharacters(der);\nconst END = "-----END PRIVATE KEY-----";',
  "It looks for -----BEGIN PRIVATE KEY----- at https://github.com/acme/shop/blob/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567/src/Keys",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text under test
  "postgres://${user}:${password}@${host}/db",
  "postgres://user:password@localhost postgres://postgres:postgres@db https://%s:%s@host http://a:<pw>@b",
  "https://example.com:8443/@scope/pkg git@github.com:acme/shop.git",
  "const token = readTokenFromTheEnvironment2(); password: process.env.DATABASE_PASSWORD_V2",
  'secret: "arn-of-the-secret-in-eu-west-1"',
  `"integrity": "sha512-${chance(86)}=="`,
  `@@ -1 +1 @@\n+${"0123456789abcdef".repeat(4)}\n+integrity="sha384-${chance(64)}"`,
  "def test_check_that_a_long_name_is_not_taken_for_a_key_of_court(): task-runner-with-a-long-name",
])("ordinary code stays: %s", async (text) => {
  expect(withoutKeys(await withoutSecrets(text))).toBe(text);
  expect(containsKey(text)).toBe(false);
});

test("no line moves, and a second pass changes nothing", async () => {
  const pieces = [TOKEN, ...privateKey().split("\n").slice(-3), "-----BEGIN PRIVATE KEY-----", "a://b:c9@d", "token="];
  const texts = fc.array(fc.constantFrom(...pieces, chance(30), "\n", "\n", " ", '"', "\n@@ -1 +1 @@\n"));
  await fc.assert(
    fc.asyncProperty(texts, async (parts) => {
      const text = parts.join(" ");
      const cleared = await withoutSecrets(text);
      expect(cleared.split("\n")).toHaveLength(text.split("\n").length);
      expect(await withoutSecrets(cleared)).toBe(cleared);
    }),
  );
});
