import { NoticeSettings } from '../notices/notice-settings';
import { canShake, canVibrate, mayFeelMotion } from '../play/senses';
import { setSound } from '../play/sound';
import { addresses } from '../shared/browser/page';
import { isLanguageMissing, shaking, sound, strings, textSize, theme, vibration } from '../shared/browser/settings';
import { set } from '../shared/signals';
import { Choice, Complaint, optionsOf, Toggle } from '../shared/ui/controls';
import { LanguageMenu } from '../shared/ui/frame';

async function setShaking(isOn: boolean): Promise<void> {
  shaking.value = isOn ? 'on' : 'off';
  if (isOn && !(await mayFeelMotion())) shaking.value = 'off';
}

export function Settings() {
  const t = strings.value.settings;
  return (
    <>
      <div class="setting">
        {t.language}
        <LanguageMenu />
      </div>
      {isLanguageMissing.value && <Complaint text={t.languageMissing} />}
      <Choice
        label={t.theme}
        options={optionsOf(t.themes)}
        value={theme.value}
        onChange={(chosen) => set(theme, chosen)}
      />
      <Choice
        label={t.textSize}
        options={optionsOf(t.textSizes)}
        value={textSize.value}
        onChange={(chosen) => set(textSize, chosen)}
      />
      <div>
        <Toggle label={t.sound} value={sound.value === 'on'} onChange={setSound} />
        {canVibrate && (
          <Toggle
            label={t.vibration}
            value={vibration.value === 'on'}
            onChange={(isOn) => set(vibration, isOn ? 'on' : 'off')}
          />
        )}
        {canShake && <Toggle label={t.shaking} value={shaking.value === 'on'} onChange={setShaking} />}
      </div>
      <NoticeSettings />
      <a class="text-button" href={addresses.of('licenses.txt')} target="_blank" rel="noreferrer">
        {t.licenses}
      </a>
    </>
  );
}
