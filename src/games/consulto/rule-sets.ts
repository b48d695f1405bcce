export const RULE_SETS = ['consulto', 'forced-joker', 'free-joker'] as const;
export type RuleSet = (typeof RULE_SETS)[number];
