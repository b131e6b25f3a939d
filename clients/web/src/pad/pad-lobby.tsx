import { useLayoutEffect, useRef } from 'preact/hooks';
import { Knocks } from '../club/knocks';
import { StartBar } from '../lobby/start-bar';
import { useRoom } from '../room/context';
import { PastGamesButton } from '../room/panel-buttons';
import { nameOf } from '../room/view';
import { RulesLine } from '../rules/summary';
import { strings } from '../shared/browser/settings';
import { markedName } from '../shared/i18n/format';
import type { PlayerId } from '../shared/protocol';
import { Button, ToggleKey } from '../shared/ui/controls';

/** Someone who is here on another device and has no own dice plays too, with the server's. */
function PlayerKey({ player }: { player: PlayerId }) {
  const t = strings.value;
  const { local, server, view } = useRoom();
  const { bot, own_dice, connected } = view.players[player] ?? {};
  const plays = !view.room.sitting_out.includes(player);
  const isElsewhere = !bot && connected === true && !local.isMine(player);

  function choose(isChosen: boolean): void {
    if (!bot) server.sendAsHost({ type: 'own_dice', player, own: isChosen });
    if (isChosen || !isElsewhere) server.sendAsHost({ type: 'sit_out', player, out: !isChosen });
  }

  return (
    <ToggleKey
      label={markedName(t, nameOf(view, player), bot)}
      note={plays && !bot && !own_dice ? t.pad.screenDice : undefined}
      value={plays && Boolean(bot || own_dice)}
      onChange={choose}
    />
  );
}

/** Leaving the box adds its name too, so that Start loses nobody. A name that has a seat chooses that seat. */
function AddName() {
  const t = strings.value.pad;
  const { server, view } = useRoom();
  const box = useRef<HTMLInputElement>(null);

  function add(): void {
    const name = box.current?.value.trim();
    if (!box.current || !name) return;
    const player = view.room.seats.find((each) => view.players[each]?.name.toLowerCase() === name.toLowerCase());
    const isSent = player
      ? server.sendAsHost({ type: 'own_dice', player, own: true }) &&
        server.sendAsHost({ type: 'sit_out', player, out: false })
      : server.sendAsHost({ type: 'add_player', name });
    if (isSent) box.current.value = '';
  }

  function submit(event: Event): void {
    event.preventDefault();
    add();
    box.current?.focus();
  }

  return (
    <form class="input-row" onSubmit={submit}>
      <input ref={box} aria-label={t.name} placeholder={t.name} maxLength={256} autocomplete="off" onBlur={add} />
      <Button type="submit" icon="plus" label={t.add} data-repeats />
    </form>
  );
}

/** The host's lobby for a game round a dice cup. */
export function PadLobby() {
  const t = strings.value;
  const { local, server, view, open } = useRoom();
  useLayoutEffect(() => {
    for (const player of local.mine.value) server.sendAs(player, { type: 'own_dice', player, own: true });
  }, []);
  return (
    <main class="lobby">
      <h1 class="table-name">{t.pad.title}</h1>
      <div class="lobby-cards">
        <div class="paper card pad-lobby">
          <Knocks />
          <h2>{t.pad.who}</h2>
          <fieldset aria-label={t.pad.who}>
            <div class="keys wrapped">
              {view.room.seats.map((player) => (
                <PlayerKey key={player} player={player} />
              ))}
            </div>
          </fieldset>
          <AddName />
          <RulesLine />
          <Button icon="qr" label={t.pad.invite} onClick={() => open({ kind: 'invite' })} />
          <PastGamesButton />
        </div>
      </div>
      <StartBar />
    </main>
  );
}
