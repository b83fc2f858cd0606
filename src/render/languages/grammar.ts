type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

export interface Grammar {
  number(value: number): string;
  /** The number with the form of the noun that it takes: "1 word", "600 words". */
  count(value: number, forms: Forms): string;
  and(items: string[]): string;
  or(items: string[]): string;
  /** Rounded up: "45 sec", "3 min". */
  wait(seconds: number): string;
}

export function grammarOf(locale: string): Grammar {
  // Each loads its locale's data, which would delay every start of Court.
  let numbers: Intl.NumberFormat | undefined;
  let plurals: Intl.PluralRules | undefined;
  const number = (value: number): string => {
    numbers ??= new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });
    return numbers.format(value);
  };
  const inUnit = (unit: string, value: number): string =>
    new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "short" }).format(Math.ceil(value));
  return {
    number,
    count(value, forms) {
      plurals ??= new Intl.PluralRules(locale);
      return `${number(value)} ${forms[plurals.select(value)] ?? forms.other}`;
    },
    and: (items) => new Intl.ListFormat(locale, { type: "conjunction" }).format(items),
    or: (items) => new Intl.ListFormat(locale, { type: "disjunction" }).format(items),
    wait: (seconds) => (seconds < 120 ? inUnit("second", seconds) : inUnit("minute", seconds / 60)),
  };
}
