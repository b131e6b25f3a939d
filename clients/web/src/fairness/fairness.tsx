import { sealsOf, wasRestored } from '../history/record';
import { strings } from '../shared/browser/settings';
import { decimal } from '../shared/i18n/format';
import type { GameRecord } from '../shared/protocol';
import { DieFace } from '../shared/ui/die-face';
import { Icon } from '../shared/ui/icon';
import { type Audit, usualRange } from './audit';

const ICONS = { fair: 'shield', unconfirmed: 'help', unwitnessed: 'help', unfair: 'alert' } as const;

export function Verdict({ findings: { verdict, seen, throws } }: { findings: Audit }) {
  const t = strings.value.fairness;
  return (
    <>
      <Icon name={ICONS[verdict]} />
      <span class="grow">
        <b>{t.verdicts[verdict]}</b>
        <small>{t.seen({ seen, all: throws })}</small>
      </span>
    </>
  );
}

function Reasons({ record, findings }: { record: GameRecord; findings: Audit }) {
  const t = strings.value.fairness;
  const { verdict, faults, own, overtaken } = findings;
  if (verdict === 'unwitnessed') return <p>{t.unwitnessed}</p>;
  if (verdict === 'unconfirmed') return <p>{t.unconfirmed({ n: findings.unconfirmed })}</p>;
  if (verdict === 'fair') {
    return (
      <>
        <p>{t.how}</p>
        {own > 0 && <p>{t.own({ n: own })}</p>}
        {overtaken > 0 && <p>{t.overtaken({ n: overtaken })}</p>}
        <p class="hint">{t.limit}</p>
      </>
    );
  }
  return (
    <>
      <ul class="stack faults">
        {faults.map(({ kind, step }) => (
          <li key={kind}>
            <b>{t.faults[kind]}</b> {step !== undefined && t.firstAt({ move: step - record.first_step + 1 })}
          </li>
        ))}
      </ul>
      <p class="hint">{t.innocent}</p>
    </>
  );
}

function Histogram({ counts }: { counts: number[] }) {
  const t = strings.value;
  const dice = counts.reduce((sum, count) => sum + count);
  if (dice === 0) return null;
  const range = usualRange(dice);
  const [even, most] = [dice / counts.length, Math.max(...counts)];
  return (
    <section class="stack">
      <h3>{t.fairness.histogram({ n: dice })}</h3>
      <ol class="histogram" style={{ '--even': even / most }}>
        {counts.map((count, index) => (
          <li key={index} style={{ '--share': count / most }}>
            <span class="unseen">{t.fairness.face({ face: index + 1, n: count })}</span>
            <span class="bar" />
            <DieFace face={index + 1} />
            <b aria-hidden="true">{count}</b>
          </li>
        ))}
      </ol>
      <p class="hint">
        {t.fairness.even({ n: decimal(t, even) })} {range && t.fairness.usual({ low: range[0], high: range[1] })}
      </p>
    </section>
  );
}

export function Fairness({ record, findings }: { record: GameRecord; findings: Audit }) {
  const t = strings.value.fairness;
  return (
    <>
      <div class="spread">
        <div class="stack">
          <p class={`verdict ${findings.verdict}`}>
            <Verdict findings={findings} />
          </p>
          <Reasons record={record} findings={findings} />
          {record.players.some(({ own_dice }) => own_dice) && <p>{t.ownDice}</p>}
          {wasRestored(record) && <p>{t.restored}</p>}
        </div>
        <Histogram counts={findings.histogram} />
      </div>
      <details>
        <summary>{t.details}</summary>
        {sealsOf(record).map(({ move, commitment, seed }, index) => (
          <div key={index}>
            {index > 0 && <b>{t.restoredAt({ move: move + 1 })}</b>}
            <small>{t.commitment}</small>
            <code>{commitment}</code>
            <small>{t.seed}</small>
            <code>{seed}</code>
          </div>
        ))}
      </details>
    </>
  );
}
