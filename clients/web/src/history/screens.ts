// The screens about finished games. They are loaded on demand, and as one script since they share most of their code.

export { DailyResult } from '../daily/daily-result';
export { ShareGame, ShareSeason } from '../share/sharing';
export { Paper } from './paper/paper';
export { PastGame } from './past-game';
export { PastGames } from './past-games';
export { Result } from './result';
