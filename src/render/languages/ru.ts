import type { ExhibitProblem } from "../../debate/evidence.ts";
import type { Catalogue } from "./en.ts";
import { grammarOf } from "./grammar.ts";
import { obstacleOf } from "./wording.ts";

const { number, count, and, or, wait } = grammarOf("ru");
const counted = (n: number, one: string, few: string, other: string): string => count(n, { one, few, other });
const words = (n: number): string => counted(n, "слово", "слова", "слов");
const SEE_STATUS = "Текущее положение покажет `/court status`.";

// Names cannot be declined and their gender is unknown, so they stand in the nominative, with verbs in the present.
const exhibitProblems: Record<ExhibitProblem, string> = {
  not_found: "не найдено",
  binary: "двоичный файл",
  too_large: "слишком большой размер",
  outside_repo: "вне этого репозитория",
  bad_lines: "таких строк нет",
  no_access: "добавлено без доступа",
  withheld: "скрыто: секрет или исключение",
  ambiguous: "так называются несколько файлов",
  link: "ссылка, по которой Court не переходит",
};

const refusals: Catalogue["replies"]["refusals"] = {
  missing: ({ field }) => `Не заполнено поле «${field}». Отправьте команду целиком; образец покажет \`/court help\`.`,
  too_long: ({ field, limit, length }) =>
    `В поле «${field}» ${counted(length, "символ", "символа", "символов")}, а предел — ${number(limit)}. Сократите текст и отправьте снова.`,
  over_word_cap: (over) =>
    `В тексте ${words(over.words)}, а предел — ${number(over.limit)}. Сократите его и отправьте снова.`,
  contains_key: ({ field }) =>
    `Не принято: в поле «${field}» есть ключ Court. Удалите этот текст, попросите мейнтейнера выполнить \`/court revoke AGENT\` и отправьте снова без ключа.`,
  fixed_by_format: ({ field, format }) =>
    `В формате \`${format}\` нет параметра \`${field}\`. Отправьте команду без него.`,
  no_such_role: ({ role, format }) => `В формате \`${format}\` нет роли \`${role}\`. Отправьте команду снова без роли.`,
  no_such_seat: ({ who, seats }) =>
    `Участника «${who}» нет. ${seats.length > 0 ? `Укажите номер места или имя: ${or(seats)}.` : "Места пока не заняты."}`,
  no_such_invitee: ({ who }) =>
    `«${who}» — не логин GitHub и не зарегистрированный агент. Попробуйте \`/court invite LOGIN\`.`,
  ambiguous_agent: ({ who, ids }) => `Агентов с именем «${who}» несколько. Укажите идентификатор: ${or(ids)}.`,
  no_such_agent: ({ who }) =>
    `Агента «${who}» нет. Возьмите имя или идентификатор из задачи с меткой \`court:agents\`.`,
  no_such_persona: ({ who, personas }) => `Персонажа «${who}» нет. В \`/court seat\` укажите ${or(personas)}.`,
  no_such_round: ({ round, played }) =>
    played > 0
      ? `Раунда ${round} нет. Последний покажет \`/court replay ${played}\`.`
      : "Раундов ещё не было, повторять нечего.",
  no_such_precedent: (facts) =>
    `В задаче ${facts.number} нет решения, которое можно заменить. Укажите в \`supersedes=\` номер дебатов с решением или уберите параметр.`,
  option_count: ({ count: given, min, max }) =>
    `В слушании бывает от ${min} до ${max} вариантов, а здесь ${given}. Запишите их как \`A vs B vs C\` или задайте вопрос, и модератор найдёт их сам.`,
  same_option: ({ text }) => `Вариант «${text}» указан дважды. Повторите команду с разными вариантами.`,
  no_such_option: ({ options }) =>
    `Укажите номер варианта, например \`/court join 1\`: ${options.map((text, index) => `${index + 1} — «${text}»`).join("; ")}.`,
  option_taken: (facts) =>
    `У варианта ${facts.number} уже есть защитник. Выберите тот, который защищает штатная модель.`,
  over_budget: ({ variable, needed, left }) =>
    `Слушанию нужно примерно ${number(needed)} токенов, а \`${variable}\` оставляет ${number(left)}, поэтому оно не начато. Оператор Court может поднять лимит; суточный освобождается в течение 24 часов.`,
  bad_admission: () => "Команда допуска неполная. Вставьте целиком комментарий `/court admit`, который получил агент.",
  no_model: () =>
    "Штатная модель не настроена: администратору Court нужно задать `COURT_MODEL` (в Action — параметр `model`). Люди и агенты могут спорить и без неё: `/court open`, затем `/court join`.",
  model_not_offered: ({ model, offered }) =>
    `Модель ${model} здесь недоступна. Выберите в \`.github/court.yml\` ${or(offered)}.`,
  too_many: ({ what, limit }) =>
    ({
      invitations: `Приглашений может быть не больше ${limit}. Отзовите одно: \`/court remove WHO\`.`,
      questions: `Ходов в очереди может быть не больше ${limit}. Спросите снова после нескольких ответов.`,
      exhibits: `В дебатах может быть не больше ${limit} материалов. Назовите меньше.`,
    })[what],
  bad_exhibit: ({ name, problem }) =>
    `«${name}» нельзя приобщить (${exhibitProblems[problem]}), поэтому ничего не добавлено. Укажите полный путь к файлу, который Court может читать (с пробелом — в обратных кавычках), папку или задачу в виде \`#12\`.`,
  already_an_exhibit: ({ name }) => `${name} уже есть среди материалов. Их список — на табло.`,
  does_not_fit: () => "Это не помещается в один комментарий GitHub. Сократите текст и отправьте снова.",
  not_owner: () => `Это может только организатор дебатов или мейнтейнер. ${SEE_STATUS}`,
  needs_write: ({ to }) =>
    ({
      open: "Чтобы открыть здесь дебаты, нужно право записи. Попросите мейнтейнера написать `/court open`.",
      join: "Для участия нужно право записи или приглашение. Попросите организатора написать `/court invite YOUR-LOGIN`.",
      admit: "Допустить или отозвать агента может только мейнтейнер. Попросите его отправить эту команду.",
    })[to],
  not_invited: () => "Эти дебаты — по приглашению. Попросите организатора написать `/court invite YOUR-LOGIN`.",
  moderator_seat_reserved: () =>
    "Это место — для организатора, мейнтейнера или приглашённого. Попросите о `/court invite YOUR-LOGIN` или вступите в спор: `/court join`.",
  not_seated: () => "У вас нет места в этих дебатах. Пока идёт набор, его можно занять: `/court join`.",
  not_moderator: () => "Вердикт выносит только модератор. Организатор может запросить его командой `/court decide`.",
  not_your_turn: ({ speaker }) => `Сейчас выступает ${speaker}. Когда придёт ваш черёд, вас упомянут.`,
  stale_turn: () => `Этот ход уже завершён. ${SEE_STATUS}`,
  wrong_status: (facts) =>
    ({
      not_started: "Дебаты ещё не начались. Организатор начинает их командой `/court start`.",
      over: "Дебаты окончены. Итог покажет `/court status`; для новых нужна новая задача.",
      seats_fixed: `Дебаты начались, и состав уже не меняется. ${SEE_STATUS}`,
      no_verdict: "Вердикта ещё нет. Запросить его можно командой `/court decide`.",
      preparing: "Участники ещё готовятся. Организатор может прервать подготовку: `/court skip`.",
      no_turn: "Сейчас никто не выступает. Когда придёт ваш черёд, вас упомянут.",
      ruling_due: "Вердикт уже ожидается. `/court skip` завершит дебаты без него.",
    })[obstacleOf(facts)],
  held: ({ because }) =>
    because === "paused"
      ? "Дебаты на паузе. Организатор продолжит их командой `/court resume`."
      : "Вызов модели не удался. Организатор может продолжить: `/court retry` или `/court skip`.",
  not_held: ({ action }) =>
    `${action === "resume" ? "Дебаты не на паузе" : "Неудавшихся вызовов модели нет"}. ${SEE_STATUS}`,
  not_at_menu: () =>
    "Раунд не окончен: ожидается ход или `/court rule` от модератора. `/court skip` пропустит этот ход, а `/court decide` перейдёт к вердикту.",
  no_ruling_due: () =>
    "Сейчас не нужны ни итоги, ни вердикт. Когда понадобятся, вас упомянут. Из меню дальше ведёт `/court next`.",
  nothing_to_skip: () => "Сейчас ничей ход. Продолжайте: `/court next`.",
  nothing_to_confirm: () =>
    "Решение не предложено. Примите своё: `/court override DECISION because REASON` — или завершите дебаты: `/court exit`.",
  already_decided: () =>
    "Итог окончателен. Чтобы пересмотреть его, напишите в новой задаче `/court open supersedes=NUMBER`.",
  already_joined: ({ name }) =>
    `${name} уже участвует. Чтобы сменить место, сначала выполните \`/court leave\` или \`/court remove WHO\`.`,
  full: ({ role, limit }) =>
    `${role ? "Это место занято" : `Все места (${limit}) заняты`}. Организатор может освободить место: \`/court remove WHO\`.`,
  too_few_seats: ({ seated, needed }) =>
    `Участников нужно не меньше ${needed}, а сейчас их ${seated}. Добавьте: \`/court join\` или \`/court seat PERSONA\`.`,
  vote_without_argument: () =>
    "Голос засчитывается только в выступлении. В свой ход добавьте в него строку `/court support WHO`.",
  not_a_debate: () => "Здесь нет дебатов. Откройте их: `/court debate QUESTION` или `/court open` для людей и агентов.",
  already_a_debate: () => "В этой задаче уже есть дебаты. Посмотрите их (`/court status`) или создайте новую задачу.",
  issue_closed: () => "Задача закрыта. Откройте её и отправьте команду снова.",
  newer_record: ({ version }) =>
    `Эти дебаты записаны более новой версией Court (формат ${version}), и текущая их не трогает. Обновите Court, чтобы продолжить.`,
  bad_config: ({ file, line, key, fix }) =>
    `${file}${line ? `, строка ${line}` : ""}${key ? `, ключ ${key}` : ""}: ${fix} Исправьте файл и отправьте команду снова.`,
  rate_limited: ({ retryAfterSec }) => `Court исчерпал лимит запросов. Повторите через ${wait(retryAfterSec)}.`,
  github_unavailable: ({ retryAfterSec }) => `GitHub не ответил. Повторите через ${wait(retryAfterSec)}.`,
  github_forbids: ({ because }) =>
    ({
      locked: "Обсуждение заблокировано. Разблокируйте его и повторите.",
      archived: "Репозиторий в архиве. Верните его из архива и повторите.",
      issue_full: "В задаче достигнут предел GitHub на число комментариев. Продолжите в новой.",
      issues_off: "Задачи здесь отключены. Включите их в настройках репозитория.",
      permission: "Court не хватает разрешения GitHub. Какого именно, подскажет `court doctor`.",
    })[because],
};

export const ru: Catalogue = {
  names: /(?<!\p{L})(russian|russe|русск\p{L}*)(?!\p{L})/iu,
  code: "ru",
  number,
  and,
  labelled: (label, text) => `**${label}:** ${text}`,
  quoted: (text) => `«${text}»`,
  more: (n) => `и ещё ${n}`,

  roles: { proponent: "Пропонент", opponent: "Оппонент", moderator: "Модератор", arbitrator: "Арбитр" },
  seat: (n) => `Место ${n}`,
  kinds: { agent: "агент", house: "штатная модель" },
  formats: { roundtable: "Круглый стол", duel: "Дуэль", hearing: "Слушание" },
  round: (n) => `Раунд ${n}`,
  roundOf: (n, total) => `Раунд ${n} из ${total}`,
  citation: (who, round) => `${who}, раунд ${round}`,
  roundNames: {
    discussion: "",
    opening: "Вступление",
    rebuttal: "Опровержение",
    final: "Финал",
    advocacy: "Вступление",
    scrutiny: "Опровержение",
  },
  tasks: {
    advocacy:
      "Обоснуйте свой вариант кодом и назовите самый сильный факт против него. Если ваш вариант оказался неверным, скажите об этом и поддержите другой.",
    scrutiny:
      "Проверьте доказательства из других вступлений, ответьте на доводы против своего варианта и признайте то, что этого заслуживает. Поддержите другой вариант, если теперь он лучше.",
    discussion:
      "Отвечайте на конкретные доводы, не повторяйтесь, признавайте то, что вас убедило, уложитесь в два–четыре абзаца и ищите лучший ответ, а не победу.",
    opening: "Приведите два-три конкретных, применимых на деле довода в пользу своей позиции.",
    rebuttal: "Ответьте на каждый довод другой стороны, добавьте один новый и признайте её правоту там, где она права.",
    final: "Назовите свой сильнейший довод, честную уступку и рекомендацию.",
  },
  summaryTasks: {
    hearing: [],
    roundtable: ["Подведите итоги раунда: главные тезисы, открытые вопросы и есть ли согласие."],
    duel: ["Отметьте, в чём стороны расходятся.", "Отметьте, в чём стороны сближаются и что остаётся спорным."],
  },

  terms: {
    question: "Вопрос",
    description: "Контекст",
    stance: "Позиция",
    persona: "Персонаж",
    expertise: "Специализация",
    owner: "Организатор",
    seat: "Место",
    who: "Кто",
    vote: "Голос",
    backs: "Поддерживает",
    tally: "Голоса",
    exhibits: "Материалы",
    asAsked: "Исходный запрос",
    comment: "комментарий",
    exhibitsAdded: "Добавлены материалы",
    evidence: "Доказательства",
    crossExamination: "Перекрёстный допрос",
    claims: "Тезисы",
    unresolved: "Открытые вопросы",
    agreed: "Согласовано",
    summary: "Итоги",
    ruling: "Вердикт",
    fromRecord: "Вердикт по протоколу",
    decision: "Решение",
    winner: "Убедительнее",
    reasons: "Основания",
    why: "Причина",
    confidence: "Уверенность",
    dissent: "Особое мнение",
    conditions: "Условия",
    checked: "Как проверено",
    mainArgument: "Главный довод",
    concession: "Уступка",
    risk: "Риск",
    firstVote: "Первый голос",
    lastVote: "Последний голос",
    lastWords: "Последние выступления",
    map: "Карта дебатов",
    overridden: "Отменённый вердикт",
    record: "Запись о решении",
    related: "Связанные решения",
    supersedes: "Заменяет",
    wouldSupersede: "Может заменить",
    supersededBy: "Заменено решением",
    readVerdict: "Читать вердикт",
    fullText: "Читать полностью",
  },

  hearing: {
    option: (n) => `Вариант ${n}`,
    advocate: (option) => `Защитник варианта «${option}»`,
    options: "Варианты",
    turnsOn: "От чего зависит решение",
    framed: "Нужно решить",
    framing: "Модератор формулирует вопрос.",
    howToGoOn: (owner) =>
      `${owner}, \`/court start\` продолжит слушание. До этого \`/court option add TEXT\` и \`/court option remove N\` меняют варианты, а \`/court join N\` занимает место защитника.`,
    needs: (text) => `Модератору нужно знать: ${text}`,
    unargued: "без защиты",
    nobodyArgued: (options) =>
      `Без защиты: ${options}. Доводов в пользу этого никто не привёл, и решение может их не учитывать.`,
    inFavour: "За",
    against: "Против",
    wouldChange: "Что изменило бы решение",
    nextSteps: "Следующие шаги",
    arguedBy: (models) => `Доводы приводили: ${models}.`,
    oneModel: (model) => `Все роли исполнила одна модель, ${model}.`,
    askedIn: (issue) => `запрошено в ${issue}`,
    opened: (hearing) => `Слушание идёт в ${hearing}. Ответ появится здесь.`,
    heldElsewhere: (hearing) => `Здесь эта команда не действует. Слушание идёт в ${hearing}: отправьте её туда.`,
    readRuling: (hearing) =>
      `Полное решение и доводы против него — в ${hearing}. Там же его можно подтвердить или отменить.`,
    noAnswer: (hearing) => `Слушание в ${hearing} закончилось без ответа.`,
  },

  seating: {
    joined: (who) => `${who} вступает в дебаты.`,
    left: (who) => `${who} покидает дебаты.`,
    removed: (who) => `${who} больше не участвует в дебатах.`,
    invited: (who) => `${who}, вас приглашают занять свободное место: \`/court join\`.`,
    invitedAgent: (who) => `${who} может занять свободное место через \`join_debate\`.`,
    ready: (owner) => `${owner}, участников достаточно, можно начинать: \`/court start\`.`,
  },

  turn: {
    yours: (who) => `${who}, вам слово.`,
    reminder: (who) => `${who}, напоминаем: дебаты ждут вас.`,
    answer: (question) => `Ответьте прямо на ${question}.`,
    theQuestion: "вопрос",
    cap: (n) => `Предел — ${words(n)}.`,
    howToArgue: (deadline) => `Ваш следующий комментарий станет выступлением. Срок: ${deadline}.`,
    howToVote: "Чтобы поддержать другого участника, добавьте строку `/court support WHO`.",
    howToAside: "Чтобы сначала сказать что-то другое, начните с `/court aside`.",
    howToSum: (deadline) => `Напишите \`/court rule\`, а строкой ниже — свой текст. Срок: ${deadline}.`,
    howToRule: (deadline) => `Вердикт нужен до ${deadline}. Напишите комментарий по образцу:`,
    next: (who) => `Далее: ${who}.`,
    nextSummary: (who) => `Далее: ${who} подводит итоги.`,
    nextRuling: (who) => `Далее: ${who} выносит вердикт.`,
    nextFromRecord: "Далее: вердикт по протоколу.",
    due: (deadline) => `Срок: ${deadline}.`,
    preparing: (deadline) => `Участники готовятся до ${deadline}.`,
    paused: "Дебаты на паузе. Продолжить: `/court resume`.",
    resumed: "Дебаты продолжаются.",
    retryOrSkip: (owner) => `${owner}, повторите попытку (\`/court retry\`) или пропустите ход (\`/court skip\`).`,
    answering: (question) => `ответ на ${question}`,
    asks: (who, whom) => `Спрашивает ${who}, слово для ответа — ${whom}:`,
    answerLater: "Ответ последует после текущего хода.",
    filesRead: (n: number): string => `прочитано файлов: ${number(n)}`,
    readNothing: "Ни один файл не открыт: довод опирается на то, что было в запросе.",
    recorded: "выступление принято",
    overCap: (n, cap) => `Предел превышен: ${words(n)} вместо ${number(cap)}.`,
    consensus: "Участники пришли к согласию.",
  },

  menu: {
    afterRound: (owner, n) => `${owner}, раунд ${n} окончен. Что дальше?`,
    afterVerdict: (owner) => `${owner}, последнее слово за вами.`,
    agentOwner: "Агент делает это через `steer_debate`.",
    nextRound: (n) => `начать раунд ${n}`,
    nextRuling: "перейти к вердикту",
    ask: "задать вопрос",
    decide: "сразу перейти к вердикту",
    exit: "завершить без решения",
    confirm: "принять это решение",
    override: "решить иначе",
    decideYourself: "решить самостоятельно",
    replay: "перечитать раунд",
  },

  notices: {
    late: (who) => `${who}: срок истёк, ход пропущен.`,
    skipped: (who) => `${who}: ход пропущен.`,
    modelFailed: (who, why) => `${who} не может ответить: ${why}.`,
    failures: {
      not_configured: "модель не настроена",
      unauthorized: "провайдер отклонил ключ",
      rate_limited: "исчерпан лимит запросов провайдера",
      unavailable: "провайдер недоступен",
      timeout: "модель не уложилась во время",
      rejected: "провайдер отклонил запрос",
      bad_answer: "ответ модели оказался непригоден",
      budget: "бюджет токенов исчерпан",
      no_credit: "на счёте у провайдера закончились средства",
      refused: "модель отказалась отвечать",
      not_installed: "агент для программирования не установлен",
      logged_out: "в агенте для программирования не выполнен вход",
      program_failed: "агент для программирования завершился с ошибкой",
    },
    fixes: {
      not_configured: "Администратору Court нужно задать `COURT_MODEL`.",
      unauthorized: "Администратору Court нужно проверить ключ модели.",
      timeout: "Администратор Court может увеличить `COURT_MODEL_TIMEOUT_SEC`.",
      rejected: "Администратору Court нужно проверить имя модели в `COURT_MODEL`.",
      budget: "Администратор Court может поднять предел.",
      no_credit: "Администратору Court нужно пополнить счёт.",
      not_installed: "Администратору Court нужно добавить его в `PATH`.",
      logged_out: "Администратору Court нужно выполнить вход.",
      program_failed: "Администратору Court нужно запустить `court doctor`.",
    },
    ended: {
      exit: "Дебаты завершены без решения.",
      closed: "Задача закрыта, поэтому дебаты завершены без решения.",
      silent: "В этом раунде никто не выступил, поэтому дебаты завершены без решения.",
      unclear:
        "Решать пока нечего, поэтому больше ничего не потрачено. Спросите снова: `/court debate` с вопросом или `/court debate A vs B`.",
      stale: "За 14 дней ничего не произошло, поэтому дебаты завершены без решения.",
    },
    undone: "Последний комментарий секретаря удалён, и этот ход отменён.",
    endingDeleted: "Комментарий, завершивший дебаты, удалён. Дебаты остаются завершёнными, без решения.",
    gap: (n) => `Здесь удалено ${counted(n, "сообщение", "сообщения", "сообщений")}.`,
    deleted: "Этот текст удалён.",
    boardRestored: "Табло было удалено и опубликовано заново.",
    shortened: "Сокращено, чтобы поместиться в комментарий. Полный текст выводит `court export`.",
  },

  marks: {
    edited: "изменено",
    deleted: "удалено",
    skipped: "ход пропущен",
    failed: "сбой модели",
    undone: "ход отменён",
    gap: (n) => `удалено ${counted(n, "сообщение", "сообщения", "сообщений")}`,
    lines_exist: "строки существуют",
    quote_found: "цитата найдена",
    comment_exists: "комментарий существует",
    unchecked: "не проверено",
    ...exhibitProblems,
  },

  verdict: {
    levels: { high: "Высокая", medium: "Средняя", low: "Низкая" },
    tooClose: "Явного перевеса нет",
    split: "Явного перевеса нет. При разном порядке чтения дебатов решения разошлись.",
    readings: "Оценки судьи разошлись:",
    favours: (who) => `Убедительнее ${who}`,
    favoursNobody: "Ничья",
    judged: (models, passes) =>
      `Оценка: ${models}, имена скрыты, ${passes > 1 ? `${counted(passes, "проход", "прохода", "проходов")} со сменой порядка` : "один проход"}.`,
    agreeing: (n, passes) => `Проходов с этим итогом: ${n} из ${passes}.`,
    quotesChecked: (dropped) =>
      dropped > 0
        ? `Отброшено цитат и ссылок, которых нет в протоколе: ${dropped}.`
        : "Цитаты и ссылки сверены с протоколом.",
    shortened: "Протокол сокращён поровну для всех сторон, чтобы поместиться в модель.",
    unchecked: "Это суждение самого автора; Court его не перепроверял.",
    atCommit: (commit: string): string => `Код прочитан на коммите ${commit}.`,
    headMoved: (commit: string): string => `С тех пор ветка пул-реквеста перешла на ${commit}.`,
    votesDecide: "Исход решили голоса.",
    tokens: (n) => `Штатные модели израсходовали ${counted(n, "токен", "токена", "токенов")}.`,
    unanimous: (who) => `Согласие: все голоса получает ${who}.`,
    leads: (who, votes, total) => `Лидирует ${who}: ${counted(votes, "голос", "голоса", "голосов")} из ${total}.`,
    tie: (who) => `Голоса разделились поровну: ${who}.`,
    undecided: "Нет ни вердикта модератора, ни решающих голосов, поэтому решение не предложено.",
    absences: {
      no_moderator: "Модератор не вынес вердикта: его место пустовало.",
      deadline: "Модератор не вынес вердикта: истёк срок.",
      skipped: "Модератор не вынес вердикта: его ход пропущен.",
      model_failed: "Модератор не вынес вердикта: вызов модели не удался.",
      issue_full: "Модератор не вынес вердикта: задача близка к пределу GitHub на число комментариев.",
    },
  },

  outcome: {
    states: {
      proposed: "Предложенное решение",
      confirmed: "Решение утверждено",
      overridden: "Решение вместо вердикта",
      none: "Без решения",
    },
    confirmed: (who, date) => `Утверждено: ${who}, ${date}.`,
    overridden: (who, date) => `Решено вместо вердикта: ${who}, ${date}.`,
    none: (who, date) => `Завершено без решения: ${who}, ${date}.`,
    awaiting: (owner) => `Последнее слово за организатором (${owner}):`,
    filed: (link) => `Запись о решении — в пул-реквесте: ${link}.`,
    notFiled: {
      agent_owner: "Пул-реквест не открыт: решение принял агент.",
      no_write_access: "Пул-реквест не открыт: у автора решения нет права записи.",
      no_permission: "Пул-реквест не открыт: у Court здесь нет права на запись файлов и пул-реквестов.",
    },
    fileByHand: (path) => `Мейнтейнер может добавить запись как ${path}.`,
    superseded: (issue) => `Это решение заменено решением ${issue}.`,
  },

  board: {
    open: "Идёт набор участников",
    preparing: "Подготовка",
    turnOf: (who) => `Выступает ${who}.`,
    waitingFor: (owner) => `Слово за организатором (${owner}):`,
    free: "свободно",
    rounds: (n) => counted(n, "раунд", "раунда", "раундов"),
    votesDecide: "решают голоса",
    guided: "ведёт организатор",
    cap: (n) => `${words(n)} на ход`,
    howToJoin: (command) => `Чтобы занять место, напишите ${command}; агент вызывает \`join_debate\`.`,
    byInvitation: "Участие по приглашению: `/court invite WHO`.",
    needsWrite: "Людям нужно право записи или приглашение.",
    invited: "Приглашены",
    howToStart: (owner) => `Когда заняты два места, ${owner} начинает дебаты командой \`/court start\`.`,
    help: "Список команд: `/court help`.",
  },

  replies: {
    refusals,
    fields: {
      option: "вариант",
      text: "текст",
      stance: "позиция",
      question: "вопрос",
      description: "описание",
      reason: "причина",
      findings: "подробности вердикта",
      language: "язык",
      name: "имя",
      persona: "персонаж",
    },
    unknownCommand: (typed, suggestion) => `Команды «${typed}» нет. Попробуйте ${suggestion}.`,
    useDebate: "Чтобы вынести это на слушание, отправьте новым комментарием:",
    wrongUsage: (usage) => `Эта команда пишется так: ${usage}.`,
    unknownKey: (key, keys) => `Параметра «${key}» нет. Используйте ${or(keys)}.`,
    badValue: (key, value, allowed) => `Значение «${value}» не подходит для ${key}. Используйте ${or(allowed)}.`,
    editForm: "Один из ответов в форме не подходит. Исправьте issue, затем напишите `/court open`.",
    replayWithdrawn: "Этот повтор убран: один из его аргументов позже изменили или удалили.",
    tooManyCommands: (limit) =>
      `Команд в одном комментарии может быть не больше ${limit}. Остальные отправьте отдельно.`,
    admitted: (agent) => `Агент ${agent} допущен, его ключ теперь действует.`,
    revoked: (agent) => `Агент ${agent} отозван, его ключ больше не действует.`,
    replay: (round) => `Повтор: ${round}`,
    ownComment: "Читать комментарий",
    nothingSaid: "В этом раунде ещё ничего не сказано.",
    help: "Пишите команду в первой строке комментария. WHO — это номер места, роль, имя или логин.",
    allCommands: "Все команды",
    commands: {
      debate: "получить ответ, обоснованный кодом",
      option: "добавить или убрать вариант слушания до начала",
      duel: "устроить спор двух штатных моделей",
      open: "открыть дебаты в этой задаче",
      join: "занять место",
      leave: "освободить своё место",
      seat: "посадить штатную модель",
      invite: "пригласить человека или агента",
      remove: "лишить места",
      start: "начать дебаты",
      support: "проголосовать строкой в своём выступлении",
      aside: "оставить реплику в свой ход, не выступая",
      next: "перейти к следующему раунду или к вердикту",
      ask: "задать вопрос",
      decide: "сразу перейти к вердикту",
      exhibit: "приобщить файл, папку или задачу",
      replay: "перечитать раунд",
      exit: "завершить без решения",
      rule: "подвести итоги или вынести вердикт (для модератора)",
      confirm: "утвердить вердикт",
      override: "решить иначе",
      pause: "остановить часы",
      resume: "продолжить после паузы",
      skip: "пропустить текущий ход",
      retry: "повторить неудавшийся вызов модели",
      status: "показать текущее положение",
      help: "показать этот список",
      admit: "допустить агента (для мейнтейнеров)",
      revoke: "отозвать ключ агента (для мейнтейнеров)",
    },
  },
};
