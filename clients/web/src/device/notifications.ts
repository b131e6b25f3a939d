// The notices that the page shows itself while its tab is open. They need no push service.
import { addresses } from './page';
import { workerFor } from './worker';

/** What static/notifications.js and the page attach to a notice. Its tag is the room's code. */
interface NoticeData {
  url: string;
  isTurn: boolean;
  isFromPage?: boolean;
}

let lastJob: Promise<void> = Promise.resolve();

/** One after the other, lest closing the last turn's notice take the next one's with it. */
function withNotices(code: string, job: (shown: Notification[], worker: ServiceWorkerRegistration) => unknown): void {
  lastJob = lastJob
    .then(async () => {
      const worker = await workerFor(code);
      await job(await worker.getNotifications({ tag: code }), worker);
    })
    .catch(() => {});
}

const isAboutTurn = ({ data }: Notification): boolean => (data as NoticeData | null)?.isTurn === true;

/** A turn that a push has already announced gets no second notice. */
export function showNotice(code: string, title: string, isTurn: boolean): void {
  withNotices(code, (shown, worker) => {
    if (isTurn && shown.some(isAboutTurn)) return undefined;
    for (const earlier of shown) earlier.close();
    const data: NoticeData = { url: addresses.invite(code), isTurn, isFromPage: true };
    return worker.showNotification(title, { tag: code, data });
  });
}

export function closeNotices(code: string, which: 'all' | 'turn'): void {
  withNotices(code, (shown) => {
    for (const notice of which === 'all' ? shown : shown.filter(isAboutTurn)) notice.close();
  });
}
