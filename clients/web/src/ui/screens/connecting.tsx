import { strings } from '../../device/settings';
import { DieFace } from '../parts/die-face';

export function Connecting() {
  return (
    <main class="entry-page connecting">
      <DieFace face={3} />
      <h1 class="message">{strings.value.connection.connecting}</h1>
    </main>
  );
}
