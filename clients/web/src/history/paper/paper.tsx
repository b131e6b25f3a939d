import { useSignal } from '@preact/signals';
import { strings } from '../../shared/browser/settings';
import type { GameSummary } from '../../shared/protocol';
import { Tabs } from '../../shared/ui/controls';
import { GameForm } from './game-form';
import { Spreadsheet } from './spreadsheet';

/** Adds results from paper, or with `game` corrects that one. */
export function Paper({ game }: { game?: GameSummary }) {
  const t = strings.value.paper;
  const tab = useSignal<'one' | 'many'>('one');
  if (game) return <GameForm game={game} />;
  return (
    <>
      <Tabs labels={{ one: t.one, many: t.many }} shown={tab} />
      {tab.value === 'one' ? <GameForm /> : <Spreadsheet />}
    </>
  );
}
