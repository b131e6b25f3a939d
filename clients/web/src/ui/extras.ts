// The entry of the script that holds what a plain turn does not need.
export { Club } from './archive/club';
export { Afterword, PastGame } from './archive/past-game';
export { RoundReveal } from './game/round-reveal';
export { AllRules } from './house-rules/all-rules';
export { Help } from './panels/help';
export { HintPanel } from './panels/hint';
export { Gone } from './screens/gone';
export { MyGames } from './screens/my-games';
export { Tv } from './tv/tv';
export { OwnerPanel } from './upkeep/owner-panel';
export { Profile } from './upkeep/profile';
export { SeatLink, SeatOptions } from './upkeep/seat-options';
