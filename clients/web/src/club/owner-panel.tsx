import { useSignal } from '@preact/signals';
import { replacedLinkKey, useRoom } from '../room/context';
import { ConfirmButton } from '../room/panel-buttons';
import { hasPastGames, nameOf, peopleOf } from '../room/view';
import { store } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { isolate } from '../shared/i18n/names';
import { set } from '../shared/signals';
import { Button, TextForm, Toggle } from '../shared/ui/controls';
import { Screens } from './devices';

/** What an owner may do with another person. */
function People() {
  const t = strings.value.owner;
  const { roles, server, view } = useRoom();
  const others = peopleOf(view).filter((person) => person !== roles.owner.value);
  const chosen = useSignal('');
  const player = others.find((person) => person === chosen.value);
  if (others.length === 0) return null;
  const name = nameOf(view, player ?? null);
  const isOwner = view.room.owners.includes(player ?? '');
  return (
    <>
      <label class="setting ruled">
        {t.person}
        <select value={player ?? ''} onChange={({ currentTarget }) => set(chosen, currentTarget.value)}>
          <option value="">{t.mergeNobody}</option>
          {others.map((person) => (
            <option key={person} value={person}>
              {nameOf(view, person)}
            </option>
          ))}
        </select>
      </label>
      {player && (
        <div class="button-row">
          <ConfirmButton
            label={isOwner ? t.demote : t.promote}
            question={(isOwner ? t.demoteQuestion : t.promoteQuestion)({ name })}
            action={() => server.sendAsOwner({ type: 'set_owner', player, owner: !isOwner })}
          />
          <ConfirmButton
            label={t.bar}
            question={t.barQuestion({ name })}
            action={() => server.sendAsOwner({ type: 'remove', player, bar: true })}
          />
        </div>
      )}
    </>
  );
}

/** All that only an owner can do. */
export function OwnerPanel() {
  const t = strings.value.owner;
  const { code, server, view, open } = useRoom();
  const { name, closed, barred } = view.room;
  function replaceLink(): void {
    if (server.sendAsOwner({ type: 'new_link' })) store.set(replacedLinkKey(code), code);
  }
  return (
    <>
      {name && <h3 class="name">{isolate(name)}</h3>}
      <TextForm label={t.name} value={name} onSave={(text) => server.sendAsOwner({ type: 'set_club', name: text })} />
      <Toggle
        label={t.closed}
        value={closed}
        onChange={(value) => server.sendAsOwner({ type: 'set_club', closed: value })}
      />
      <People />
      {hasPastGames(view.room) && (
        <Button label={t.mergeTitle} onClick={() => open({ kind: 'pastGames', isForLeague: true })} />
      )}
      <Button label={strings.value.paper.title} onClick={() => open({ kind: 'paper' })} />
      <Screens />
      {barred.map((person) => (
        <Button
          label={t.unbar({ name: isolate(person) })}
          key={person}
          onClick={() => server.sendAsOwner({ type: 'unbar', name: person })}
        />
      ))}
      <div class="stack ruled">
        <ConfirmButton label={t.newLink} question={t.newLinkQuestion} action={replaceLink} />
        <ConfirmButton
          label={t.delete}
          question={t.deleteQuestion}
          action={() => server.sendAsOwner({ type: 'delete_room' })}
        />
        <ConfirmButton
          label={t.erase}
          question={t.eraseQuestion}
          action={() => server.sendAsOwner({ type: 'delete_room', erase: true })}
        />
      </div>
    </>
  );
}
