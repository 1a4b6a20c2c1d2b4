// Release {{ release }}
const GAMES = {{ games }};
importScripts("{% static 'js/service_worker.js' %}");
