// The operator's page. It is in English, like the log and the commands.

import { render } from 'preact';
import { useRef } from 'preact/hooks';
import { copyFrom } from '../shared/browser/export';
import { Backups } from './backups';
import { Button, Form } from './forms';
import { feedback, outage, overview, session, signIn, stayCurrent } from './requests';
import { Rooms } from './rooms';
import { Services } from './services';

function SignIn() {
  return (
    <section class="paper card">
      <Form onSend={(value) => signIn(value('password'))}>
        <input
          name="password"
          type="password"
          required
          aria-label="Operator’s password"
          placeholder="Operator’s password"
          autocomplete="current-password"
        />
        <Button label="Sign in" />
      </Form>
    </section>
  );
}

function close(): void {
  feedback.value = null;
}

function Feedback() {
  const box = useRef<HTMLInputElement>(null);
  if (!feedback.value) return null;
  const { text, isFailure, link, undo } = feedback.value;
  return (
    <div class="paper card operator-feedback" role="alert">
      <p class={isFailure ? 'complaint' : undefined}>{text}</p>
      {link && (
        <input
          ref={box}
          readOnly
          aria-label="Link"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <div class="operator-row">
        {link && <Button label="Copy" onClick={() => box.current && copyFrom(box.current)} />}
        {undo && <Button label="Undo" onClick={undo} />}
        <Button label="Close" onClick={close} />
      </div>
    </div>
  );
}

function Page() {
  const known = overview.value;
  return (
    <main class="operator stack wide">
      <h1>Pasch {known?.version}</h1>
      <Feedback />
      {outage.value && (
        <p class="paper card complaint" role="alert">
          {outage.value} {known && 'What you see may be out of date.'}
        </p>
      )}
      {known?.trouble && <p class="paper card complaint">{known.trouble}</p>}
      {known && <Backups {...known} />}
      {known && <Services answers={known.last_answers} />}
      {known && <Rooms {...known} />}
      {!session.value && <SignIn />}
    </main>
  );
}

const app = document.getElementById('app');
if (app) render(<Page />, app);
stayCurrent();
