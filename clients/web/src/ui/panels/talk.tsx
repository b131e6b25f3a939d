import { useSignal, useSignalEffect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { media } from '../../device/page';
import { strings } from '../../device/settings';
import { describeEvent } from '../../i18n/describe';
import { useRoom } from '../context';
import { Avatar } from '../parts/avatar';
import { classes } from '../parts/classes';
import { Icon } from '../parts/icon';

/** Whether chat and moves lie on the table, or wait in a dialog. */
export const hasRoomForTalk = media('(min-width: 1100px) and (min-height: 640px)');

const NEAR_END_PX = 24;

/** A list that stays at its newest line, unless the reader has scrolled back. */
function Feed({ label, children }: { label: string; children: ComponentChildren }) {
  const element = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) element.current?.scrollTo(0, element.current.scrollHeight);
  });
  function noteScroll({ currentTarget: feed }: { currentTarget: HTMLElement }): void {
    isAtEnd.current = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_END_PX;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={element} class="feed" aria-label={label} tabIndex={0} onScroll={noteScroll}>
      {children}
    </section>
  );
}

function ChatForm() {
  const t = strings.value.talk;
  const { table } = useRoom();
  const box = useRef<HTMLInputElement>(null);
  const unconfirmed = useRef('');

  // A line that the server refuses returns to the box.
  useLayoutEffect(
    () =>
      table.problems.on(() => {
        if (box.current) box.current.value ||= unconfirmed.current;
      }),
    [table],
  );
  useLayoutEffect(
    () =>
      table.happenings.on(({ event }) => {
        if (event.type === 'chat' && table.isMine(event.player)) unconfirmed.current = '';
      }),
    [table],
  );

  function send(event: Event): void {
    event.preventDefault();
    const text = box.current?.value.trim();
    if (!box.current || !text) return;
    unconfirmed.current = text;
    box.current.value = '';
    table.sendAs(table.me.value, { type: 'chat', text });
  }

  return (
    <form class="input-row" onSubmit={send}>
      <input
        ref={box}
        aria-label={t.message}
        placeholder={t.message}
        maxLength={500}
        autocomplete="off"
        enterKeyHint="send"
      />
      <button type="submit" class="button" aria-label={t.send}>
        <Icon name="send" />
      </button>
    </form>
  );
}

function Chat() {
  const t = strings.value.talk;
  const { table } = useRoom();
  const { chat, unread } = table.history;
  useSignalEffect(() => {
    if (unread.value > 0) unread.value = 0;
  });
  return (
    <>
      <Feed label={t.chat}>
        {chat.value.length === 0 && <p class="hint">{t.noChat}</p>}
        {chat.value.map(({ player, name, text }, line) => (
          <p key={line} class="chat-line">
            <Avatar seed={player} name={name} />
            <span>
              <bdi class="speaker">{name}</bdi> <bdi>{text}</bdi>
            </span>
          </p>
        ))}
      </Feed>
      {table.me.value && <ChatForm />}
    </>
  );
}

function Log() {
  const t = strings.value;
  const log = useRoom().table.history.log.value;
  return (
    <Feed label={t.talk.log}>
      {log.length === 0 && <p class="hint">{t.talk.noMoves}</p>}
      {log.map((happening, line) => (
        <p
          key={line}
          class={classes('log-line', { notable: happening.event.type === 'scored' && happening.event.double })}
        >
          {describeEvent(t, happening)}
        </p>
      ))}
    </Feed>
  );
}

export function Talk() {
  const t = strings.value.talk;
  const unread = useRoom().table.history.unread.value;
  const shown = useSignal<'chat' | 'log'>('chat');
  const tab = (name: 'chat' | 'log') => (
    <button
      type="button"
      aria-pressed={shown.value === name}
      onClick={() => {
        shown.value = name;
      }}
    >
      {t[name]}
      {name === 'chat' && shown.value === 'log' && unread > 0 && <span class="badge">{unread}</span>}
    </button>
  );
  return (
    <div class="paper talk">
      <div class="tabs">
        {tab('chat')}
        {tab('log')}
      </div>
      {shown.value === 'chat' ? <Chat /> : <Log />}
    </div>
  );
}
