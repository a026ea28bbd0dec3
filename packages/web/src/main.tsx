import { render } from "preact";
import { App } from "./app.tsx";
import { listenToKeys } from "./keyboard.ts";
import { stayLive } from "./state/connection.ts";
import "./styles/app.css";

stayLive();
listenToKeys();
render(<App />, document.body);
