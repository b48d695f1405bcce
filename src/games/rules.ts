// `dicelink/rules`
export * from './consulto/public.ts';
export * from './nokosu/public.ts';
