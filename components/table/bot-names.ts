const BOT_NAMES = ['Pip', 'Tumble', 'Rattle', 'Clover', 'Domino', 'Fluke', 'Marble', 'Jinx'];

export const botName = (taken: string[]): string => BOT_NAMES.find((name) => !taken.includes(name)) ?? BOT_NAMES[0];
