const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?<month>${MONTHS.join("|")})[a-z]{0,6}\\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;

/** `03/02/2025` is none of these: it is another day on each side of the Atlantic. */
const FORMS = [
  String.raw`${YEAR}[-/._](?<month>\d\d?)[-/._](?<day>\d\d?)`,
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)`,
  `${DAY}[ -](?:of )?${MONTH},?[ -]${YEAR}`,
  `${MONTH} ${DAY},? ${YEAR}`,
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.${YEAR}`,
  String.raw`(?<day>1[3-9]|[23]\d)[-/](?<month>\d\d?)[-/]${YEAR}`,
  String.raw`(?<month>\d\d?)[-/](?<day>1[3-9]|[23]\d)[-/]${YEAR}`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "i"));

/** A day that the text names, such as 2025-02-03. */
export function dateIn(text: string): string | undefined {
  for (const form of FORMS) {
    const { year, month = "", day = "" } = form.exec(text)?.groups ?? {};
    const number = Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
    const date = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
    if (year && new Date(date).toJSON()?.startsWith(date)) return date;
  }
  return undefined;
}
