/** One line of the table. */
export interface Figure {
  measure: string;
  court: string;
  baseline?: string;
  target?: { text: string; met: boolean };
}

/** Takes its measurements in a process of its own, so it may replace the clock and need not tidy up. */
export type Row = () => Promise<Figure[]>;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export const digits = (value: number, decimals = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const megabytes = (bytes: number) => `${digits(bytes / 1e6)} MB`;

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
