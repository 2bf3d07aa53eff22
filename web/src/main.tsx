import { render } from "preact";

render(<h1>Decision Tree Lab</h1>, document.body);
