export const MIB = 1024 * 1024;

export interface Limits {
  seconds: number;
  /** The memory of all the command's processes together. */
  memoryBytes: number;
  /** Threads count too. */
  processes: number;
  /** What it may add to each folder that it can write to. */
  diskBytes: number;
  /** How many files it may make, since empty ones take no room. */
  files: number;
  outputBytes: number;
}

export const LIMITS: Limits = {
  seconds: 60,
  memoryBytes: 2048 * MIB,
  processes: 512,
  diskBytes: 256 * MIB,
  files: 100_000,
  outputBytes: 16 * MIB,
};

/** The limit that a command was stopped at. */
export type Stop = "time" | "memory" | "processes" | "disk" | "output";
