// The entry of the script that loads after a game.
export { Club } from './club';
export { Afterword, PastGame } from './past-game';
