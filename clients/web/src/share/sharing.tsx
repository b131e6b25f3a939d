import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { Placeholder, useResource } from '../history/loading';
import { useRoom } from '../room/context';
import { saveFile } from '../shared/browser/export';
import { publicAddresses } from '../shared/browser/page';
import { strings } from '../shared/browser/settings';
import { withoutMarks } from '../shared/i18n/names';
import type { GameRecord, GameReview, Standings } from '../shared/protocol';
import { set } from '../shared/signals';
import { Button, Toggle } from '../shared/ui/controls';
import { CopyBox } from '../shared/ui/share-link';
import { paint, type Story } from './picture';
import { inOneLine, storyOfGame, storyOfSeason } from './stories';

/** The picture is made before the tap, since a browser opens its share sheet only straight after one. */
function Sharing({ story }: { story: Story }) {
  const t = strings.value;
  const { code } = useRoom();
  const canvas = useRef<HTMLCanvasElement>(null);
  const file = useSignal<File | null>(null);
  const hasLink = useSignal(false);
  const line = withoutMarks(inOneLine(story));
  const text = hasLink.value ? `${line} ${publicAddresses.invite(code)}` : line;

  useEffect(() => {
    const keep = (blob: Blob | null): void => set(file, blob && new File([blob], 'pasch.png', { type: blob.type }));
    if (canvas.current) void paint(canvas.current, story).then(() => canvas.current?.toBlob(keep));
  }, [JSON.stringify(story)]);

  const picture = file.value;
  const hasShareSheet = picture !== null && navigator.canShare?.({ files: [picture] });

  async function share(): Promise<void> {
    if (!picture) return;
    const save = (): void => saveFile(picture.name, picture);
    if (!hasShareSheet) return save();
    await navigator.share({ files: [picture], text }).catch(({ name }: Error) => name === 'AbortError' || save());
  }

  return (
    <>
      <canvas ref={canvas} class="shared-picture" role="img" aria-label={line} />
      <Button
        class="button primary"
        icon={hasShareSheet ? 'share' : 'download'}
        label={hasShareSheet ? t.invite.share : t.share.save}
        aria-busy={!picture}
        onClick={share}
      />
      <CopyBox text={text} label={t.share.text} action={t.share.copy} />
      <Toggle label={t.share.withLink} value={hasLink.value} onChange={(is) => set(hasLink, is)} />
    </>
  );
}

export function ShareGame({ game }: { game: number }) {
  const t = strings.value;
  const { view } = useRoom();
  const { data: record, ...pending } = useResource<GameRecord>(`games/${game}`);
  const { data: review, ...reviewing } = useResource<GameReview>(`games/${game}/review`);
  if (!record) return <Placeholder {...pending} />;
  return (
    <>
      <Sharing story={storyOfGame(t, view.room, record, review)} />
      {!review && !reviewing.problem && <Placeholder {...reviewing} text={t.review.working} />}
    </>
  );
}

/** `path` is that of its standings. */
export function ShareSeason({ path, season }: { path: string; season: string }) {
  const { view } = useRoom();
  const { data: standings, ...pending } = useResource<Standings>(path);
  if (!standings) return <Placeholder {...pending} />;
  return <Sharing story={storyOfSeason(strings.value, view.room, season, standings.players)} />;
}
