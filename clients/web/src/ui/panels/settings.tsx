import { useSignal } from '@preact/signals';
import { canNotify, enableNotifications } from '../../device/notifications';
import { addresses } from '../../device/page';
import { changeLanguage, isLanguageMissing, language, notifications, sound, theme } from '../../device/settings';
import { unlockSound } from '../../device/sound';
import { LANGUAGES, type Language } from '../../i18n/languages';
import { allStrings } from '../all-strings';
import { Choice, Complaint, optionsOf, Toggle } from '../parts/inputs';

function Notifications() {
  const t = allStrings.value.settings;
  const isDenied = useSignal(false);

  async function change(isOn: boolean): Promise<void> {
    notifications.value = isOn ? 'on' : 'off';
    isDenied.value = isOn && !(await enableNotifications());
    if (isDenied.value) notifications.value = 'off';
  }

  return (
    <div>
      <Toggle label={t.notify} value={notifications.value === 'on'} disabled={!canNotify} onChange={change} />
      {!canNotify && <p class="hint">{t.notifyUnavailable}</p>}
      {isDenied.value && <Complaint text={t.notifyDenied} />}
    </div>
  );
}

function setSound(isOn: boolean): void {
  sound.value = isOn ? 'on' : 'off';
  unlockSound();
}

export function Settings() {
  const t = allStrings.value.settings;
  const languages = Object.keys(LANGUAGES) as Language[];
  return (
    <>
      <Choice
        label={t.language}
        options={languages.map((code) => [
          code,
          <span key={code} lang={code}>
            {LANGUAGES[code].name}
          </span>,
        ])}
        value={language.value}
        onChange={changeLanguage}
      />
      {isLanguageMissing.value && <Complaint text={t.languageMissing} />}
      <Choice
        label={t.theme}
        options={optionsOf(t.themes)}
        value={theme.value}
        onChange={(chosen) => {
          theme.value = chosen;
        }}
      />
      <Toggle label={t.sound} value={sound.value === 'on'} onChange={setSound} />
      <Notifications />
      <a class="text-button" href={addresses.of('licenses.txt')} target="_blank" rel="noreferrer">
        {t.licenses}
      </a>
    </>
  );
}
