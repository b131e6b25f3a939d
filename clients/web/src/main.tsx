import { render } from "preact";

render(<h1>Pasch</h1>, document.body);
