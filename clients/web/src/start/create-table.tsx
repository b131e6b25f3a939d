import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { addresses, memory, onWake } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { explain } from '../shared/i18n/format';
import { type OwnGame, ownGameIn } from '../shared/net/addresses';
import { createRoom } from '../shared/net/api';
import { newToken } from '../shared/net/platform';
import type { Problem } from '../shared/protocol';
import { set } from '../shared/signals';
import { BotLevels } from '../shared/ui/bot-levels';
import { Button, Complaint } from '../shared/ui/controls';
import { Dialog } from '../shared/ui/dialog';
import { titleOf } from './my-games';
import type { MyTables } from './my-tables';

const MOST_TOKENS_TRIED = 12;

/** An owner is always a member. */
function likelyMemberTokens(): string[] {
  return memory
    .rooms()
    .sort((a, b) => Number(b.isOwner ?? false) - Number(a.isOwner ?? false))
    .flatMap(({ tokens }) => tokens)
    .slice(0, MOST_TOKENS_TRIED);
}

function PasswordForm({ onType, onSubmit }: { onType(password: string): void; onSubmit(): void }) {
  const t = strings.value.password;
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    box.current?.select();
    onSubmit();
  }

  return (
    <form class="stack" onSubmit={submit}>
      <label for="password">{t.label}</label>
      <div class="input-row">
        <input
          id="password"
          ref={box}
          type="password"
          autocomplete="current-password"
          aria-describedby="password-hint"
          onInput={({ currentTarget }) => onType(currentTarget.value)}
        />
        <Button type="submit" label={t.unlock} />
      </div>
      <p id="password-hint" class="hint">
        {t.hint}
      </p>
    </form>
  );
}

/** Asks whose league the game is for, if this device knows any table. */
function ScorePad({ tables, onCreate }: { tables: MyTables; onCreate(): void }) {
  const t = strings.value.pad;
  const isChoosing = useSignal(false);
  const rooms = tables.rooms.value.filter(({ phase, isOwn }) => phase && !isOwn);
  function create(): void {
    isChoosing.value = false;
    onCreate();
  }
  return (
    <>
      <Button label={t.title} onClick={() => (rooms.length > 0 ? set(isChoosing, true) : create())} />
      {isChoosing.value && (
        <Dialog title={t.whichTable} onClose={() => set(isChoosing, false)}>
          {rooms.map((room) => (
            <a key={room.code} class="button" href={addresses.pad(room.code)}>
              <span class="name">{titleOf(room)}</span>
            </a>
          ))}
          <Button icon="plus" label={t.newTable} onClick={create} />
        </Dialog>
      )}
    </>
  );
}

/**
 * Opens a table for friends or the score pad, or one's own for a game alone or against a bot. It asks for a password only if the server
 * demands one.
 */
export function CreateTable({ tables }: { tables: MyTables }) {
  const t = strings.value;
  const problem = useSignal<Problem | null>(null);
  /** null while the server has not asked for one. */
  const password = useSignal<string | null>(null);
  const wanted = useRef<OwnGame | 'pad' | null>(null);
  const isAsking = useSignal(false);
  // Where nothing can be stored, Back brings this page back as it was left.
  useEffect(() => onWake(() => set(isAsking, false)), [isAsking]);

  async function create(game: OwnGame | 'pad' | null, mayReuse = true): Promise<void> {
    if (isAsking.value) return;
    isAsking.value = true;
    wanted.current = game;
    problem.value = null;
    const own = game !== null && game !== 'pad';
    const known = own && mayReuse && (await tables.findOwn());
    if (own && known) return location.assign(addresses.play(game, known));
    const new_token = newToken();
    const options = { new_token, own, rules: { hints: own }, password: password.value || undefined };
    const answer = await createRoom(addresses, options, password.value ? [] : likelyMemberTokens());
    isAsking.value = 'code' in answer;
    if ('code' in answer) location.assign(addresses.opening(answer.code, new_token, game));
    else if (answer.problem === 'bad_password' && password.value === null) password.value = '';
    else problem.value = answer.problem;
  }

  // A table that turned out to be gone, or not to be theirs, sends its player back here for a new one.
  useEffect(() => {
    const game = ownGameIn(location.search);
    if (!game) return;
    history.replaceState(null, '', location.pathname);
    void create(game, false);
  }, []);

  const type = (typed: string): void => set(password, typed);

  return (
    <div class="stack">
      <Button
        class="button primary huge"
        label={t.home.create}
        aria-busy={isAsking.value}
        onClick={() => create(null)}
      />
      <p class="hint centred">{t.home.createHint}</p>
      <div class="button-row">
        <Button label={t.home.alone} onClick={() => create('solo')} />
        <ScorePad tables={tables} onCreate={() => create('pad')} />
      </div>
      <BotLevels label={t.bots.play} onPick={create} />
      {password.value !== null && <PasswordForm onType={type} onSubmit={() => create(wanted.current, false)} />}
      {problem.value && <Complaint text={explain(t, problem.value)} />}
      {problem.value === 'offline' && <Button label={t.retry} onClick={() => create(wanted.current, false)} />}
    </div>
  );
}
