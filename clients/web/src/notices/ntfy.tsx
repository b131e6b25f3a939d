import { useSignal } from '@preact/signals';
import { strings } from '../shared/browser/settings';
import { explain } from '../shared/i18n/format';
import { serverOf } from '../shared/net/addresses';
import type { Problem } from '../shared/protocol';
import { Complaint, Toggle } from '../shared/ui/controls';
import { CopyBox, QrCode } from '../shared/ui/share-link';
import { isApplePhone, subscriptions } from './setting';

/** Subscribes in ntfy's app for Android. Such a link cannot name a server that has a path. */
function appLink(ntfyUrl: string, topic: string): string | null {
  const { host, pathname, protocol } = new URL(ntfyUrl);
  return pathname === '/' ? `ntfy://${host}/${topic}${protocol === 'https:' ? '' : '?secure=false'}` : null;
}

function Topic({ ntfyUrl, topic }: { ntfyUrl: string; topic: string }) {
  const t = strings.value.notices;
  const link = isApplePhone ? null : appLink(ntfyUrl, topic);
  const isAndroid = navigator.userAgent.includes('Android');
  return (
    <>
      <p class="hint">
        {link && isAndroid ? t.ntfyByLink : t.ntfyByHand} {t.ntfyHint}
      </p>
      {link && isAndroid && (
        <a class="button" href={link}>
          {t.openInNtfy}
        </a>
      )}
      {link && !isAndroid && (
        <div class="share">
          <QrCode text={link} />
          <a href={link}>{t.openInNtfy}</a>
        </div>
      )}
      <CopyBox text={ntfyUrl} label={t.ntfyServer} action={t.copyServer} />
      <CopyBox text={topic} label={t.topic} action={t.copyTopic} />
    </>
  );
}

/** Shown only if the server of that table has an ntfy. */
export function Ntfy({ code }: { code: string }) {
  const t = strings.value;
  const ntfyUrl = subscriptions.servers.value[serverOf(code)]?.ntfyUrl;
  const { wantsNtfy = false, topics } = subscriptions.stored.value;
  const topic = topics[serverOf(code)]?.topic;
  const wanted = useSignal<boolean | null>(null);
  const problem = useSignal<Problem | null>(null);
  if (!ntfyUrl) return null;

  async function change(isOn: boolean): Promise<void> {
    wanted.value = isOn;
    problem.value = await subscriptions.setNtfy(isOn);
    wanted.value = null;
  }

  return (
    <div class="stack">
      <Toggle label={t.notices.ntfy} value={wanted.value ?? wantsNtfy} onChange={change} />
      {problem.value && <Complaint text={explain(t, problem.value)} />}
      {topic && <Topic ntfyUrl={ntfyUrl} topic={topic} />}
    </div>
  );
}
