/** Returns the class `base`, followed by the name of each entry that is truthy. */
export const classes = (base: string, states: Record<string, unknown>) =>
  [base, ...Object.keys(states).filter((name) => states[name])].join(" ");
