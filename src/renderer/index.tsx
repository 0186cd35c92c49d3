import { render } from 'preact';
import { App } from './app';
import { onView, send } from './bridge';
import './styles/theme.css';
import './styles/list.css';
import './styles/request.css';
import './styles/settings.css';
import './styles/frame.css';

onView((view) => render(<App view={view} />, document.body));
addEventListener('blur', () => document.hasFocus() || send('blurred'));
send('sendView');
