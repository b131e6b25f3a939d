import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { Review } from '../coach/review';
import { type Audit, audit } from '../fairness/audit';
import { Fairness, Verdict } from '../fairness/fairness';
import { useRoom } from '../room/context';
import type { GameTab } from '../room/panel';
import { language, strings } from '../shared/browser/settings';
import type { GameRecord } from '../shared/protocol';
import { Button, Tabs } from '../shared/ui/controls';
import { Icon } from '../shared/ui/icon';
import { LeagueChange } from './league-change';
import { Placeholder, savePast, useResource } from './loading';
import { FinalSheets } from './past-sheet';
import { usePrintout } from './print';
import { Replay } from './replay';

function useAudit(game: number, record: GameRecord | undefined): Audit | undefined {
  const { recorder } = useRoom();
  return useMemo(() => record && audit(record, recorder.gameNotes(game)), [game, record, recorder]);
}

/** Print, CSV and the record. */
function PrintAndDownload({ record }: { record: GameRecord }) {
  const t = strings.value.club;
  const client = useRoom();
  const path = `games/${record.game}`;
  const download = (from: string, extension: string) => savePast(client, from, `${record.game}.${extension}`);
  return (
    <div class="link-row">
      <Button class="text-button" icon="print" label={t.print} onClick={() => print()} />
      <Button
        class="text-button"
        icon="download"
        label={t.csv}
        onClick={() => download(`${path}.csv?lang=${language.value}`, 'csv')}
      />
      <Button class="text-button" icon="download" label={t.record} onClick={() => download(path, 'json')} />
    </div>
  );
}

/** The lower part of the result. It checks the dice by itself, and shows a failed check outside the fold. */
export function ResultDetails({ game }: { game: number }) {
  const t = strings.value;
  const { open } = useRoom();
  const { data: record, ...pending } = useResource<GameRecord>(`games/${game}`);
  const findings = useAudit(game, record);
  usePrintout(record);
  if (!record || !findings) return <Placeholder {...pending} />;

  const show = (tab: GameTab) => () => open({ kind: 'game', game, tab });
  const isInDoubt = findings.verdict === 'unfair' || findings.verdict === 'unconfirmed';
  const verdict = (
    <button type="button" class={`verdict ${findings.verdict}`} onClick={show('dice')}>
      <Verdict findings={findings} />
      <Icon name="next" />
    </button>
  );
  return (
    <div class="stack result-details">
      {isInDoubt && <div role="alert">{verdict}</div>}
      <LeagueChange game={game} />
      <details>
        <summary>{t.podium.more}</summary>
        <div class="stack">
          {!isInDoubt && findings.throws > 0 && verdict}
          <Button icon="play" label={t.replay.title} onClick={show('replay')} />
          <PrintAndDownload record={record} />
        </div>
      </details>
    </div>
  );
}

export function PastGame({ game, initialTab }: { game: number; initialTab: GameTab }) {
  const t = strings.value;
  const { open } = useRoom();
  const tab = useSignal(initialTab);
  const { data: record, ...pending } = useResource<GameRecord>(`games/${game}`);
  const findings = useAudit(game, record);
  usePrintout(record);
  if (!record || !findings) return <Placeholder {...pending} />;
  return (
    <>
      <Tabs
        labels={{
          sheets: t.sheet.area,
          review: t.titles.review,
          replay: t.replay.title,
          dice: findings.throws > 0 || findings.faults.length > 0 ? t.fairness.title : undefined,
        }}
        shown={tab}
      />
      {tab.value === 'sheets' && <FinalSheets record={record} />}
      {tab.value === 'review' && <Review record={record} />}
      {tab.value === 'replay' && <Replay record={record} />}
      {tab.value === 'dice' && <Fairness record={record} findings={findings} />}
      <div class="link-row">
        {record.winners.length > 0 && (
          <Button
            class="text-button"
            icon="share"
            label={t.invite.share}
            onClick={() => open({ kind: 'share', game })}
          />
        )}
      </div>
      <details class="downloads">
        <summary>{t.podium.more}</summary>
        <PrintAndDownload record={record} />
      </details>
    </>
  );
}
