export const THRESHOLDS = 4;

export const dcFor = (base: number, challenge: number): number => base + Math.floor(challenge / 2);

export const thresholdsMet = (total: number, dc: number, step: number): number =>
  total < dc ? 0 : Math.min(THRESHOLDS, 1 + Math.floor((total - dc) / step));
