import type { ExhibitProblem } from "../../debate/evidence.ts";
import type { Catalogue } from "./en.ts";
import { grammarOf } from "./grammar.ts";
import { obstacleOf } from "./wording.ts";

const { number, count, and, or, wait } = grammarOf("fr");
const words = (n: number): string => count(n, { one: "mot", other: "mots" });
const quoted = (text: string): string => `« ${text} »`;
const SEE_STATUS = "`/court status` fait le point.";

const exhibitProblems: Record<ExhibitProblem, string> = {
  not_found: "introuvable",
  binary: "fichier binaire",
  too_large: "trop volumineux",
  outside_repo: "hors de ce dépôt",
  bad_lines: "lignes inexistantes",
  no_access: "ajouté sans droit d’accès",
  withheld: "non communiqué : secret ou exclu",
  ambiguous: "plusieurs fichiers portent ce nom",
  link: "un lien, qui n’est pas suivi",
};

const refusals: Catalogue["replies"]["refusals"] = {
  missing: ({ field }) => `Il manque ${field}. Renvoyez la commande complète ; \`/court help\` en donne la forme.`,
  too_long: ({ field, limit, length }) =>
    `Trop long : ${number(length)} caractères dans ${field}, pour une limite de ${number(limit)}. Publiez une version plus courte.`,
  over_word_cap: (over) =>
    `Ce texte fait ${words(over.words)}, pour une limite de ${number(over.limit)}. Publiez une version plus courte.`,
  contains_key: ({ field }) =>
    `Refusé : une clé Court figure dans ${field}. Supprimez ce texte, demandez \`/court revoke AGENT\` à un mainteneur, puis republiez sans la clé.`,
  fixed_by_format: ({ field, format }) =>
    `Le format \`${format}\` n’a pas de réglage \`${field}\`. Renvoyez la commande sans ce réglage.`,
  no_such_role: ({ role, format }) =>
    `Le format \`${format}\` n’a pas de rôle \`${role}\`. Renvoyez la commande sans le rôle.`,
  no_such_seat: ({ who, seats }) =>
    `Aucun siège ne correspond à ${quoted(who)}. ${seats.length > 0 ? `Indiquez ${or(seats)}, ou un numéro de siège.` : "Personne ne siège encore."}`,
  no_such_invitee: ({ who }) =>
    `${quoted(who)} n’est ni un identifiant GitHub ni un agent inscrit. Essayez \`/court invite LOGIN\`.`,
  ambiguous_agent: ({ who, ids }) =>
    `Plusieurs agents s’appellent ${quoted(who)}. Utilisez un identifiant : ${or(ids)}.`,
  no_such_agent: ({ who }) =>
    `Aucun agent ne s’appelle ${quoted(who)}. Prenez un nom ou un identifiant dans le ticket étiqueté \`court:agents\`.`,
  no_such_persona: ({ who, personas }) =>
    `Le personnage ${quoted(who)} n’existe pas. Utilisez \`/court seat\` avec ${or(personas)}.`,
  no_such_round: ({ round, played }) =>
    played > 0
      ? `Il n’y a pas de manche ${round}. Pour la dernière : \`/court replay ${played}\`.`
      : "Aucune manche n’a encore eu lieu : il n’y a rien à relire.",
  no_such_record: ({ path, folder }) =>
    folder === undefined
      ? "Ce dépôt n’a pas de dossier de décisions. Définissez `decisions.path` dans `.github/court.yml`, ou donnez à `supersedes=` le numéro d’un débat tranché."
      : `${quoted(path)} ne désigne pas une décision de ${quoted(folder)} sur la branche par défaut. Donnez à \`supersedes=\` son chemin complet, ou omettez-le.`,
  no_such_precedent: (facts) =>
    `Le ticket ${facts.number} ne contient aucune décision à remplacer. Donnez à \`supersedes=\` le numéro d’un débat tranché, ou omettez-le.`,
  option_count: ({ count: given, min, max }) =>
    `Une audience compte de ${min} à ${max} options, et non ${given}. Écrivez-les \`A vs B vs C\`, ou posez une question et laissez le modérateur les trouver.`,
  same_option: ({ text }) => `« ${text} » figure deux fois. Renvoyez la commande avec des options distinctes.`,
  no_such_option: ({ options }) =>
    `Désignez l’option par son numéro : ${options.map((text, index) => `${index + 1} est « ${text} »`).join(" ; ")}.`,
  option_taken: (facts) => `L’option ${facts.number} a déjà son avocat. Choisissez-en une que défend un modèle maison.`,
  over_budget: ({ variable, needed, left }) =>
    `Une audience demande environ ${number(needed)} jetons, et \`${variable}\` en laisse ${number(left)} : rien n’a été lancé. La personne qui exploite Court peut le relever ; un plafond quotidien se libère sous 24 heures.`,
  bad_admission: () =>
    "Cette admission est incomplète. Collez en entier le commentaire `/court admit` remis à l’agent.",
  no_model: () =>
    "Aucun modèle maison n’est configuré : la personne qui exploite Court doit définir `COURT_MODEL` (dans l’Action, l’entrée `model`). Personnes et agents peuvent tout de même débattre : `/court open`, puis `/court join`.",
  model_not_offered: ({ model, offered }) =>
    `Le modèle ${model} n’est pas proposé ici. Dans \`.github/court.yml\`, choisissez ${or(offered)}.`,
  too_many: ({ what, limit }) =>
    ({
      invitations: `Un débat compte au plus ${limit} invitations. Retirez-en une avec \`/court remove WHO\`.`,
      questions: `Au plus ${limit} tours peuvent être en attente. Reposez la question après quelques réponses.`,
      concerns: `Au plus ${limit} réserves peuvent être ouvertes. Fermez-en une avec \`/court resolve N\`, puis émettez la vôtre de nouveau.`,
      exhibits: `Un débat compte au plus ${limit} pièces. Nommez-en moins.`,
    })[what],
  bad_exhibit: ({ name, problem }) =>
    `« ${name} » ne peut pas être une pièce (${exhibitProblems[problem]}) ; aucune n’a donc été ajoutée. Donnez le chemin complet d’un fichier que Court peut lire (entre accents graves s’il contient une espace), un dossier, ou un ticket comme \`#12\`.`,
  already_an_exhibit: ({ name }) => `${name} est déjà une pièce. Le tableau les énumère.`,
  no_such_concern: (facts) =>
    `Aucune réserve ${facts.number} n’est ouverte. ${facts.open.length > 0 ? `Utilisez ${or(facts.open.map((n) => `\`/court resolve ${n}\``))}.` : `Il n’y en a aucune à lever. ${SEE_STATUS}`}`,
  against_votes: ({ winner }) =>
    `Ce sont les votes qui tranchent, et ils ${winner ? `désignent ${winner}` : "sont à égalité"} : ce verdict n’est pas retenu. Publiez un nouveau \`/court rule\` qui formule ce résultat, sans ligne \`Winner:\`.`,
  not_decider: ({ deciders }) =>
    `Cela n’est pas compté : ici, la décision revient ${deciders.length > 0 ? `à ${and(deciders)}` : "aux personnes qui ont un accès en écriture"}. Donnez votre avis dans un simple commentaire. ${SEE_STATUS}`,
  concern_open: ({ numbers }) =>
    `Rien ne devient définitif tant qu’une réserve est ouverte. Recommencez quand un décideur l’aura levée avec \`/court resolve ${numbers[0]}\`.`,
  early_approval: () =>
    "Cette approbation n’est pas comptée : elle précède l’affichage de la proposition actuelle. Lisez celle-ci, puis commentez de nouveau `/court approve`.",
  already_approved: () => "Votre approbation est déjà comptée. `/court unapprove` la retire.",
  not_approved: () => "Vous n’avez pas d’approbation à retirer. Pour vous opposer, utilisez `/court concern TEXT`.",
  already_opposed: (facts) =>
    `Vous l’avez déjà demandé. Il faut le \`/court resolve ${facts.number}\` d’un second décideur, ou de nouveau le vôtre quand la réserve aura 14 jours.`,
  does_not_fit: () => "Cela ne tient pas dans un commentaire GitHub. Publiez une version plus courte.",
  not_owner: () => `Cette commande est réservée au responsable du débat et aux mainteneurs. ${SEE_STATUS}`,
  needs_write: ({ to }) =>
    ({
      open: "Il faut un accès en écriture pour ouvrir un débat ici. Demandez à un mainteneur de publier cette commande.",
      join: "Il faut un accès en écriture ou une invitation pour siéger ici. Demandez `/court invite YOUR-LOGIN` au responsable.",
      admit: "Seul un mainteneur peut admettre ou révoquer un agent. Demandez-lui de publier cette commande.",
    })[to],
  not_invited: () => "Ce débat est sur invitation. Demandez `/court invite YOUR-LOGIN` à son responsable.",
  moderator_seat_reserved: () =>
    "Ce siège est réservé au responsable, aux mainteneurs et à leurs invités. Demandez `/court invite YOUR-LOGIN`, ou débattez avec `/court join`.",
  not_seated: () => "Vous ne siégez pas dans ce débat. Tant qu’il est ouvert, `/court join` vous donne un siège.",
  not_moderator: () =>
    "Il faut occuper le siège du modérateur pour trancher. Le responsable peut demander le verdict avec `/court decide`.",
  not_your_turn: ({ speaker }) => `La parole est à ${speaker}. Vous recevrez une mention à votre tour.`,
  stale_turn: () => `Ce tour est terminé. ${SEE_STATUS}`,
  wrong_status: (facts) =>
    ({
      not_started: "Le débat n’a pas commencé. Son responsable le lance avec `/court start`.",
      over: "Le débat est terminé. `/court status` en donne l’issue et ce qu’il reste à faire ; après un verdict, `/court ask QUESTION` l’interroge et `/court reconsider NEW FACT` le fait rejuger.",
      seats_fixed: `Le débat a commencé : les sièges sont fixés. ${SEE_STATUS}`,
      no_verdict: "Il n’y a pas encore de verdict. `/court decide` le demande.",
      preparing: "La préparation est en cours. Le responsable peut l’écourter avec `/court skip`.",
      no_turn: "Aucun tour n’est ouvert. Vous recevrez une mention au vôtre.",
      ruling_due: "Le verdict est déjà attendu. `/court skip` conclut sans lui.",
    })[obstacleOf(facts)],
  held: ({ because }) =>
    because === "paused"
      ? "Le débat est en pause. Son responsable le reprend avec `/court resume`."
      : "Un appel au modèle a échoué. Le responsable poursuit avec `/court retry` ou `/court skip`.",
  not_held: ({ action }) =>
    `${action === "resume" ? "Le débat n’est pas en pause" : "Aucun appel au modèle n’est à relancer"}. ${SEE_STATUS}`,
  not_at_menu: () =>
    "La manche n’est pas finie : un tour, ou le `/court rule` du modérateur, est attendu. `/court skip` passe ce tour, et `/court decide` mène au verdict.",
  no_ruling_due: () =>
    "Ni synthèse ni verdict ne sont attendus. Vous recevrez une mention le moment venu. Depuis le menu, `/court next` poursuit.",
  nothing_to_retract: () =>
    "Il n’y a rien à retirer : seul son auteur retire un argument, tant que ni le siège suivant ni le modérateur n’ont parlé et que le verdict n’est pas demandé. Vous pouvez encore modifier ou supprimer votre commentaire.",
  not_a_turn: ({ because }) =>
    ({
      paused:
        "Cela ne compte pas pour votre tour, car le débat est suspendu. Publiez-le dans un nouveau commentaire après `/court resume`.",
      late: "Cela ne compte pas pour votre tour, qui était passé. Le texte reste dans la discussion, et l’on vous mentionnera si vous en avez un autre.",
      early:
        "Cela ne compte pas pour votre tour, car vous n’aviez pas encore la parole. Vous l’avez maintenant : publiez-le dans un nouveau commentaire.",
      out_of_turn:
        "Cela ne compte pas comme argument, car ce n’est pas votre tour. Le texte reste dans la discussion. Si la parole vous revient, vous recevrez une mention : publiez-le alors dans un nouveau commentaire.",
      no_command:
        "Cela ne compte pas comme résumé ou verdict. Publiez-le dans un nouveau commentaire, sous une première ligne `/court rule`, ou commencez une remarque par `/court aside`.",
    })[because],
  nothing_to_skip: () => "Personne n’a la parole. Poursuivez avec `/court next`.",
  nothing_to_confirm: () =>
    "Il n’y a pas de décision à accepter : aucune n’a été proposée, ou le résultat est à égalité ou trop serré. Donnez la vôtre avec `/court override DECISION because REASON`, ou terminez avec `/court exit`.",
  already_decided: () => "L’issue du débat est définitive. Pour y revenir, utilisez `/court reconsider NEW FACT`.",
  no_ruling: () => "Il n’y a ici aucun verdict à interroger ni à rejuger. `/court debate QUESTION` lance une audience.",
  no_new_fact: () =>
    "Qu’ignorait l’audience ? Donnez le fait nouveau, comme dans `/court reconsider nos envois durent 20 minutes`.",
  one_question: () => "Chaque question demande son propre commentaire. Publiez celle-ci à nouveau.",
  already_joined: ({ name }) =>
    `${name} siège déjà. Pour changer de siège, commencez par \`/court leave\` ou \`/court remove WHO\`.`,
  full: ({ role, limit }) =>
    `${role ? "Ce siège est pris" : `Les ${limit} sièges sont pris`}. Le responsable peut en libérer un avec \`/court remove WHO\`.`,
  too_few_seats: ({ seated, needed, noModel }) =>
    `Il faut ${needed} sièges occupés, et il y en a ${seated}. Ajoutez-en avec \`/court join\`${noModel ? "" : " ou `/court seat PERSONA`"}.`,
  vote_without_argument: () =>
    "Un vote ne compte que dans un argument. À votre tour, ajoutez-y la ligne `/court support WHO`.",
  not_a_debate: () =>
    "Il n’y a pas de débat ici. Ouvrez-en un avec `/court debate QUESTION`, ou avec `/court open` pour des personnes et des agents.",
  already_a_debate: () =>
    "Ce ticket contient déjà un débat. Consultez-le avec `/court status`, ou lancez une audience à côté avec `/court debate QUESTION`.",
  issue_closed: () => "Ce ticket est fermé. Rouvrez-le, puis renvoyez la commande.",
  newer_record: ({ version }) =>
    `Ce débat vient d’une version plus récente de Court (format ${version}), et celle-ci n’y touche pas. Mettez Court à jour pour continuer.`,
  bad_config: ({ file, line, key, fix }) =>
    `${file}${line ? `, ligne ${line}` : ""}${key ? `, clé ${key}` : ""} : ${fix} Corrigez le fichier, puis renvoyez la commande.`,
  rate_limited: ({ retryAfterSec }) => `Court a atteint une limite de débit. Réessayez dans ${wait(retryAfterSec)}.`,
  github_unavailable: ({ retryAfterSec }) => `GitHub n’a pas répondu. Réessayez dans ${wait(retryAfterSec)}.`,
  github_forbids: ({ because }) =>
    ({
      locked: "Ce ticket est verrouillé. Déverrouillez-le, puis réessayez.",
      archived: "Ce dépôt est archivé. Désarchivez-le, puis réessayez.",
      issue_full: "Ce ticket a atteint la limite de commentaires de GitHub. Continuez dans un nouveau.",
      issues_off: "Les tickets sont désactivés ici. Activez-les dans les paramètres du dépôt.",
      config:
        "Court ne peut pas lire `.github/court.yml` et ignore donc les règles de ce dépôt. Accordez-lui l’autorisation `contents: read`, puis réessayez.",
      permission: "Il manque à Court une autorisation GitHub. `court doctor` indique laquelle.",
    })[because],
};

export const fr: Catalogue = {
  names: /(?<!\p{L})(french|fran[cç]ais\p{L}*|французск\p{L}*)(?!\p{L})/iu,
  code: "fr",
  number,
  and,
  labelled: (label, text) => `**${label} :** ${text}`,
  quoted,
  more: (n) => `et ${n} de plus`,

  roles: { proponent: "Partisan", opponent: "Opposant", moderator: "Modérateur", arbitrator: "Arbitre" },
  seat: (n) => `Siège ${n}`,
  kinds: { agent: "agent", house: "modèle maison" },
  formats: { roundtable: "Table ronde", duel: "Duel", hearing: "Audience", proposal: "Proposition" },
  round: (n) => `Manche ${n}`,
  roundOf: (n, total) => `Manche ${n} sur ${total}`,
  citation: (who, round) => `${who}, manche ${round}`,
  roundNames: {
    discussion: "",
    opening: "Ouverture",
    rebuttal: "Réfutation",
    final: "Conclusion",
    advocacy: "Ouverture",
    scrutiny: "Réfutation",
  },
  tasks: {
    advocacy:
      "Défendez votre option à partir du code, et donnez le fait le plus fort contre elle. Si elle vous paraît mauvaise, dites-le et soutenez-en une autre.",
    scrutiny:
      "Vérifiez les preuves des autres ouvertures, répondez à ce qu’elles opposent à votre option, et concédez ce qui le mérite. Soutenez une autre option si elle est désormais meilleure.",
    discussion:
      "Répondez à des points précis, ne répétez rien, concédez ce qui vous convainc, écrivez deux à quatre paragraphes, et cherchez la meilleure réponse plutôt que la victoire.",
    opening: "Donnez deux ou trois arguments précis et concrets en faveur de votre position.",
    rebuttal: "Répondez à chaque argument adverse, ajoutez un point nouveau et concédez ce qui le mérite.",
    final: "Donnez votre meilleur argument, une concession sincère et une recommandation.",
  },
  summaryTasks: {
    proposal: [],
    hearing: [],
    roundtable: ["Résumez la manche : les thèses principales, les questions en suspens, et s’il y a consensus."],
    duel: ["Relevez les points de tension entre les deux camps.", "Relevez ce qui converge et ce qui reste contesté."],
  },

  terms: {
    question: "Question",
    description: "Contexte",
    stance: "Position",
    persona: "Personnage",
    expertise: "Expertise",
    owner: "Responsable",
    seat: "Siège",
    who: "Qui",
    vote: "Vote",
    backs: "Soutient",
    tally: "Décompte",
    exhibits: "Pièces",
    asAsked: "Tel que demandé",
    comment: "commentaire",
    exhibitsAdded: "Pièces ajoutées",
    evidence: "Preuves",
    crossExamination: "Contre-interrogatoire",
    claims: "Thèses",
    unresolved: "En suspens",
    shortfalls: "Ce que l’audience n’a pas pu faire",
    agreed: "Acquis",
    summary: "Synthèse",
    ruling: "Verdict",
    fromRecord: "Verdict sur dossier",
    decision: "Décision",
    winner: "Thèse la plus solide",
    reasons: "Motifs",
    why: "Motif",
    confidence: "Confiance",
    dissent: "Avis contraire",
    conditions: "Conditions",
    checked: "Vérification",
    mainArgument: "Argument principal",
    concession: "Concession",
    risk: "Risque",
    firstVote: "Premier vote",
    lastVote: "Dernier vote",
    lastWords: "Dernières interventions",
    map: "Carte du débat",
    overridden: "Verdict écarté",
    record: "Fiche de décision",
    related: "Décisions liées",
    supersedes: "Remplace",
    challenged: "La décision remise en cause",
    wouldSupersede: "Remplacerait",
    supersededBy: "Remplacée par",
    readVerdict: "Lire le verdict",
    readRuling: "Lire le verdict",
    fullText: "Lire le texte intégral",
  },

  standings: {
    superseded: "remplacée",
    partly_superseded: "remplacée en partie",
    deprecated: "obsolète",
    rejected: "rejetée",
    on_hold: "en attente",
    proposed: "seulement proposée",
  },

  hearing: {
    option: (n) => `Option ${n}`,
    advocate: (option) => `Avocat de « ${option} »`,
    options: "Options",
    proceedings: "Déroulement",
    turnsOn: "Ce dont cela dépend",
    framed: "À décider",
    framing: "Le modérateur cadre la question.",
    howToGoOn: (owner) =>
      `${owner}, \`/court start\` lance la suite. D’ici là, \`/court option add TEXT\` et \`/court option remove N\` modifient les options, et \`/court join N\` prend le siège d’une option.`,
    needs: (text) => `Le modérateur a besoin de savoir : ${text}`,
    unargued: "non défendue",
    nobodyArgued: (options) =>
      `Sans défense : ${options}. Personne n’a plaidé cela, et ce jugement peut donc passer à côté.`,
    uncontested: (option) => `**Sans contestation :** tous les avocats ont soutenu ${option}.`,
    inFavour: "Pour",
    against: "Contre",
    wouldChange: "Ce qui la changerait",
    nextSteps: "Prochaines étapes",
    arguedBy: (models) => `Plaidé par ${models}.`,
    oneModel: (model) => `Un seul modèle, ${model}, a tenu tous les rôles.`,
    askedIn: (issue) => `demandée dans ${issue}`,
    opened: (hearing) => `L’audience se tient dans ${hearing}. Sa réponse sera publiée ici.`,
    heldElsewhere: (hearing) =>
      `Cela n’a aucun effet ici. L’audience se tient dans ${hearing} : publiez-y votre commande.`,
    readRuling: (hearing) =>
      `Le jugement complet, avec ce qui s’y oppose, est dans ${hearing}. Ce n’est qu’un avis : la décision prise ensuite s’y trouve aussi.`,
    underWay: (hearing) => `Cette audience est déjà en cours, dans ${hearing}.`,
    followed: "retenue",
    noAnswer: (hearing) => `L’audience tenue dans ${hearing} s’est terminée sans réponse.`,
  },

  bases: {
    code: "Code",
    history: "Historique",
    package: "Paquet",
    run: "Exécution",
    discussion: "Discussion",
    unverified: "Non vérifié",
  },

  shortfalls: {
    no_lookups: "Un avocat n’a pu faire aucune recherche, faute de jetons.",
    fewer_lookups: "Les recherches d’un avocat ont été écourtées, faute de jetons.",
    file_cut: "Un fichier joint à la question a été tronqué : une partie n’a peut-être pas été vue.",
    diff_cut: "Le diff a été tronqué : une partie n’a peut-être pas été vue.",
    files_unsearched: "Certains fichiers n’ont pas été parcourus : une recherche a pu manquer quelque chose.",
    lookup_failed: "Le dépôt a été illisible un moment : une consultation ou une exécution n’a pas eu lieu.",
    round_failed: "Un modèle a échoué pendant un tour : cette intervention manque.",
    no_runs_in_checkout:
      "Exécuter le code aurait pu trancher un point, mais les exécutions étaient désactivées. `court ask --run` les active.",
    no_runs_in_action:
      "Exécuter le code aurait pu trancher un point, mais les exécutions étaient désactivées. L’entrée `run: true` de l’Action les active pour qui a l’accès en écriture.",
    no_runs_in_server:
      "Exécuter le code aurait pu trancher un point, mais Court n’en exécute jamais ici. Demandez dans une copie de travail avec `court ask --run`, ou utilisez l’Action avec `run: true`.",
  },

  seating: {
    joined: (who) => `${who} prend place.`,
    left: (who) => `${who} a quitté le débat.`,
    removed: (who) => `${who} ne fait plus partie du débat.`,
    invited: (who, ways) => `${who}, vous pouvez prendre un siège. Écrivez ${or(ways)}.`,
    toArgue: (command) => `${command} pour débattre`,
    toArgueOption: (command) => `${command} pour défendre l’option N`,
    toRule: (command) => `${command} pour trancher`,
    invitedAgent: (who) => `${who} peut prendre un siège libre avec \`join_debate\`.`,
    ready: (owner) => `${owner}, il y a assez de participants pour commencer : \`/court start\`.`,
  },

  runs: {
    command: "Commande",
    file: "Fichier",
    output: "Sortie",
    exitCode: (code) => `code de sortie ${code}`,
    onBase: (commit) => `sur la base, ${commit}`,
    stopped: {
      time: "arrêtée, car trop lente",
      memory: "arrêtée, car trop de mémoire",
      processes: "arrêtée, car trop de processus",
      disk: "arrêtée, car trop de fichiers",
      output: "arrêtée, car trop de sortie",
    },
    replacesFiles: "remplace des fichiers du dépôt",
    replaced: (paths) => `Les fichiers de l’exécution ont pris la place de ${paths}.`,
    otherLock: "Le fichier de verrouillage de ce commit diffère de celui des paquets installés.",
    uncited: (codes) => `Les exécutions non citées de ce tour ont donné les codes de sortie ${codes}.`,
  },

  turn: {
    yours: (who) => `${who}, c’est à vous.`,
    reminder: (who) => `${who}, pour rappel, le débat vous attend.`,
    answer: (question) => `Répondez directement à ${question}.`,
    theQuestion: "la question",
    cap: (n) => `${words(n)} au plus.`,
    howToArgue: (deadline) => `Votre prochain commentaire sera votre argument. Échéance : ${deadline}.`,
    howToVote:
      "Pour soutenir un autre siège, ajoutez la ligne `/court support WHO`, à chaque manche : sans elle, vous vous soutenez vous-même.",
    howToAside: "Pour dire autre chose d’abord, commencez par `/court aside`.",
    howToRetract:
      "Ce n’était pas votre argument ? `/court retract` vous rend la parole, tant que le siège suivant n’a pas parlé.",
    howToSum: (deadline) =>
      `Commentez \`/court rule\`, avec votre texte sur les lignes suivantes. Échéance : ${deadline}.`,
    howToRule: (deadline) =>
      `Votre verdict est attendu avant le ${deadline}. Commentez sous cette forme. Remplacez chaque \`…\` par vos mots, gardez un seul choix de \`High|Medium|Low\` et supprimez les lignes inutiles : seule \`Decision:\` est requise.`,
    votesHaveDecided: (outcome) =>
      `Ce sont les votes qui tranchent, et votre verdict ne peut que commenter leur résultat : ${outcome}`,
    howToFillSides:
      "`Winner:` prend aussi un seul choix. Les deux dernières lignes donnent, pour chaque camp, son argument principal, sa concession et son risque.",
    next: (who) => `À suivre : ${who}.`,
    nextSummary: (who) => `À suivre : ${who} fait la synthèse.`,
    nextRuling: (who) => `À suivre : ${who} rend son verdict.`,
    nextFromRecord: "À suivre : le verdict, sur dossier.",
    due: (deadline) => `Échéance : ${deadline}.`,
    preparing: (deadline) => `Les participants ont jusqu’au ${deadline} pour se préparer.`,
    paused: "Le débat est en pause. `/court resume` le reprend.",
    resumed: "Le débat reprend.",
    retryOrSkip: (owner) => `${owner}, réessayez avec \`/court retry\`, ou passez outre avec \`/court skip\`.`,
    answering: (question) => `en réponse à ${question}`,
    asks: (who, whom) => `${who} interroge ${whom} :`,
    answerLater: "La réponse viendra après le tour en cours.",
    filesRead: (n: number): string => count(n, { one: "fichier lu", other: "fichiers lus" }),
    readNothing: "Aucun fichier ouvert : l’argument repose sur ce qui lui a été fourni.",
    recorded: "argument enregistré",
    overCap: (n, cap) => `Limite dépassée : ${words(n)} au lieu de ${number(cap)}.`,
    consensus: "Les participants sont parvenus à un consensus.",
  },

  menu: {
    afterRound: (owner, n) => `${owner}, la manche ${n} est terminée. Que fait-on ?`,
    afterVerdict: (owner) => `${owner}, le dernier mot vous revient.`,
    agentOwner: "Un agent passe pour cela par `steer_debate`.",
    nextRound: (n) => `lancer la manche ${n}`,
    nextRuling: "passer au verdict",
    ask: "poser une question",
    decide: "passer au verdict tout de suite",
    exit: "terminer sans décision",
    confirm: "accepter cette décision",
    override: "décider autrement",
    concern: "émettre une réserve, qui la suspend",
    resolve: "lever cette réserve, ou demander à l’écarter",
    decideYourself: "trancher vous-même",
    replay: "relire une manche",
  },

  notices: {
    late: (who) => `${who} a laissé passer l’échéance : son tour est sauté.`,
    skipped: (who) => `${who} : son tour est sauté.`,
    retracted: (who) => `${who} a retiré son argument.`,
    triesAgain: (seconds) => `Court réessaiera de lui-même dans ${wait(seconds)}.`,
    clerkStopped: "Court s’arrête. Ce qui a été dit est conservé, et le débat reprendra quand Court redémarrera.",
    clerkRestarted: "Court a redémarré, et l’audience reprend.",
    clerkKilled:
      "Court a été interrompu, et l’audience reprend à partir de ce qui a été consigné. Les appels perdus comptent dans ses jetons, d’après une estimation.",
    modelFailed: (who, why) => `${who} n’a pas pu répondre : ${why}.`,
    failures: {
      not_configured: "aucun modèle n’est configuré",
      unauthorized: "le fournisseur a refusé la clé",
      rate_limited: "la limite de débit du fournisseur est atteinte",
      unavailable: "le fournisseur est indisponible",
      timeout: "le modèle a mis trop de temps",
      rejected: "le fournisseur a rejeté la requête",
      bad_answer: "la réponse du modèle était inutilisable",
      budget: "le budget de jetons est épuisé",
      no_credit: "le compte chez le fournisseur n’a plus de crédit",
      refused: "le modèle a refusé de répondre",
      not_installed: "l’agent de code n’est pas installé",
      logged_out: "l’agent de code n’est pas connecté",
      program_failed: "l’agent de code a échoué",
      no_code: "Court n’a pas pu lire le dépôt",
      court_failed: "Court a rencontré une erreur interne",
    },
    fixes: {
      not_configured: "La personne qui exploite Court doit définir `COURT_MODEL`.",
      unauthorized: "La personne qui exploite Court doit vérifier la clé du modèle.",
      timeout: "La personne qui exploite Court peut augmenter `COURT_MODEL_TIMEOUT_SEC`.",
      rejected: "La personne qui exploite Court doit vérifier le nom du modèle dans `COURT_MODEL`.",
      budget: "La personne qui exploite Court peut relever le plafond.",
      no_credit: "La personne qui exploite Court doit le recharger.",
      not_installed: "La personne qui exploite Court doit le placer dans `PATH`.",
      logged_out: "La personne qui exploite Court doit s’y connecter.",
      program_failed: "La personne qui exploite Court doit lancer `court doctor`.",
      no_code: "Le journal de Court en donne la cause.",
      court_failed: "Le journal de Court en donne la cause.",
    },
    ended: {
      exit: "Il a été mis fin au débat, sans décision.",
      closed: "Le ticket a été fermé : le débat se termine sans décision.",
      silent: "Personne n’a pris la parole dans cette manche : le débat se termine sans décision.",
      unclear:
        "Il n’y avait encore rien à décider, et rien de plus n’a été dépensé. Redemandez avec `/court debate` suivi d’une question, ou `/court debate A vs B`.",
      lapsed: "Aucun décideur n’a agi pendant 30 jours : la validation se termine sans décision.",
      stale: "Rien ne s’est passé pendant 14 jours : le débat se termine sans décision.",
    },
    undone: "Le dernier commentaire du greffier a été supprimé, ce qui annule cette étape.",
    endingDeleted: "Le commentaire qui concluait ce débat a été supprimé. Le débat reste clos, sans décision.",
    gap: (n) => `${count(n, { one: "message a été supprimé", other: "messages ont été supprimés" })} ici.`,
    deleted: "Ce texte a été supprimé.",
    boardRestored: "Le tableau avait été supprimé ; le voici de nouveau.",
    shortened: "Abrégé pour tenir dans ce commentaire. `court export` donne le texte intégral.",
  },

  marks: {
    edited: "modifié",
    deleted: "supprimé",
    skipped: "tour sauté",
    retracted: "retiré",
    failed: "échec du modèle",
    undone: "étape annulée",
    gap: (n) => count(n, { one: "message supprimé", other: "messages supprimés" }),
    run_exists: "l’exécution existe",
    lines_exist: "les lignes existent",
    quote_found: "citation trouvée",
    comment_exists: "le commentaire existe",
    commit_exists: "le commit existe",
    unchecked: "non vérifié",
    ...exhibitProblems,
  },

  verdict: {
    levels: { high: "Élevée", medium: "Moyenne", low: "Faible" },
    tooClose: "Trop serré pour trancher",
    split: "Trop serré pour trancher. Lu dans des ordres différents, le débat a conduit à des décisions différentes.",
    readings: "Les lectures du juge divergent :",
    favours: (who) => `Pour ${who}`,
    favoursNobody: "Pour aucun camp",
    judged: (models, passes) =>
      `Jugé par ${models}, noms masqués, en ${passes > 1 ? `${passes} lectures avec inversion de l’ordre` : "une seule lecture"}.`,
    agreeing: (n, passes) => `Lectures aboutissant à ce résultat : ${n} sur ${passes}.`,
    quotesChecked: (dropped) =>
      dropped > 0
        ? `${count(dropped, { one: "citation absente du débat a été écartée", other: "citations absentes du débat ont été écartées" })}.`
        : "Les citations ont été vérifiées dans le texte du débat.",
    shortened: "Le débat a été abrégé, à parts égales pour tous, afin de tenir dans le modèle.",
    unchecked: "Ce jugement est celui de son auteur ; Court ne l’a pas contre-vérifié.",
    onDisk: (commit: string): string =>
      `Le code a été lu sur le disque, au commit ${commit} avec des modifications non commitées.`,
    atCommit: (commit: string): string => `Le code a été lu au commit ${commit}.`,
    headMoved: (commit: string): string => `La tête de la pull request est depuis passée à ${commit}.`,
    votesDecide: "Les votes ont décidé du résultat.",
    tokens: (n) => `Les modèles maison ont consommé ${count(n, { one: "jeton", other: "jetons" })}.`,
    tokensEstimated: "Ce total comprend une estimation pour les appels perdus lors d’une interruption de Court.",
    onlyComments:
      "Ce sont les votes qui tranchent. Les mots du modérateur ci-dessous commentent cette décision, sans la changer.",
    unheard: (who) => `Sans prise de parole : ${who}.`,
    unanimous: (who) => `Consensus : toutes les voix vont à ${who}.`,
    leads: (who, votes, total) => `${who} arrive en tête avec ${votes} voix sur ${total}.`,
    tie: (who) => `Égalité des voix entre ${who}.`,
    undecided: "Faute de verdict et de vote décisif, aucune décision n’est proposée.",
    absences: {
      no_moderator: "Aucun modérateur n’a tranché, car le siège était vide.",
      deadline: "Aucun modérateur n’a tranché, car l’échéance est passée.",
      skipped: "Aucun modérateur n’a tranché, car son tour a été sauté.",
      model_failed: "Aucun modérateur n’a tranché, car l’appel au modèle a échoué.",
      issue_full: "Aucun modérateur n’a tranché, car le ticket approche de la limite de commentaires de GitHub.",
    },
  },

  outcome: {
    undecided: "Pas encore de décision",
    states: {
      proposed: "Décision proposée",
      confirmed: "Décision confirmée",
      overridden: "Décision prise, verdict écarté",
      none: "Aucune décision",
    },
    confirmed: (who, date) => `Confirmée par ${who} le ${date}.`,
    overridden: (who, date) => `Décision prise par ${who} le ${date}, à la place du verdict.`,
    none: (who, date) => `Débat clos sans décision par ${who} le ${date}.`,
    awaiting: (owner) => `Le dernier mot revient à ${owner} :`,
    filed: (link) => `La fiche de décision est dans une pull request : ${link}.`,
    notFiled: {
      agent_owner: "Aucune pull request n’a été ouverte, car la décision vient d’un agent.",
      no_write_access: "Aucune pull request n’a été ouverte, car la décision a été prise sans accès en écriture.",
      no_permission:
        "Aucune pull request n’a été ouverte, car Court n’a pas ici le droit d’écrire le contenu et les pull requests.",
      actions_setting:
        "Aucune pull request n’a été ouverte, car Actions n’a pas le droit d’en ouvrir ici. Pour l’autoriser, activez **Allow GitHub Actions to create and approve pull requests** dans Settings → Actions → General.",
    },
    openByHand: (link) => `La fiche est sur une branche. Ouvrez sa pull request ici : ${link}.`,
    fileByHand: (path) => `Un mainteneur peut ajouter la fiche sous ${path}.`,
    supersedesNothing: "Elle ne remplace rien : il y faut la parole d’un mainteneur ou des décideurs.",
    superseded: (issue) => `Cette décision est remplacée par ${issue}.`,
  },

  answering: {
    offerAsk: (command) => `Pour interroger ce jugement : ${command}`,
    offerReconsider: (command) => `S’il a manqué quelque chose : ${command}`,
    asked: (who) => `Question de ${who}`,
    answer: "Réponse du modérateur",
    changesNothing: "Une réponse ne change aucune décision.",
    needsHearing: (command) =>
      `Cela mérite une nouvelle audience, car une réponse ne change aucune décision. Demandez-la avec ${command}.`,
    changeIsFact: (pull) => `La pull request ${pull} modifie du code sur lequel repose cette décision.`,
    askAgain: "Reposez la question pour réessayer.",
    bearings: {
      upholds: "Ce jugement confirme le précédent.",
      changes: "Ce jugement modifie le précédent.",
      undecided: "Ce jugement ne confirme ni ne modifie le précédent.",
    },
    onlyLinked: (earlier) =>
      `Cette audience ne remplace rien, même une fois validée, car la personne qui l’a demandée n’aurait pas pu passer outre au verdict précédent (${earlier}).`,
    toSupersede: (command) =>
      `Pour que sa réponse remplace cette décision définitive, commentez ${command} dans un nouveau ticket, puis validez cette proposition.`,
    toOverride: (override, propose) =>
      `Pour que sa réponse remplace ce verdict, une personne qui peut y passer outre commente ${override} dans le ticket précédent. Une fois ce verdict définitif, commentez plutôt ${propose} dans un nouveau ticket, puis validez cette proposition.`,
    goTo: (later) => `Cela n’a aucun effet : ${later} a remplacé ce jugement. Publiez-y votre commande.`,
    toAsk: "Ce n’est pas une commande, rien n’a donc été fait. Pour une réponse du modérateur, publiez :",
    toReconsider: "Si c’est un fait nouveau et qu’il faut rejuger la question, publiez :",
  },

  choosing: {
    several: "Cela n’a eu aucun effet, car plusieurs décisions peuvent être visées. Choisissez :",
    noSuch: (n) => `Cela n’a eu aucun effet, car l’issue ${n} n’est aucune des décisions d’ici. Choisissez :`,
    quoteIt: "Si ce numéro fait partie de votre décision, mettez-la entre guillemets.",
    noDecisionYet: "pas encore de décision",
    askedHere: "Audiences demandées ici",
    fromHere: (command) => `Ou écrivez ${command} ici.`,
    takenIn: (hearing) => `C’est pris en compte, dans ${hearing}.`,
    refusedIn: (hearing) => `Cela n’a eu aucun effet dans ${hearing}.`,
    concernHere: (hearings) =>
      `Cette réserve porte sur la décision de cette issue. Si vous visiez ${hearings}, publiez-la aussi là-bas.`,
  },

  source: {
    stuck: (hearing) =>
      `L’audience tenue dans ${hearing} est bloquée. Son responsable ou un mainteneur peut l’y relancer avec \`/court retry\` ou \`/court skip\`.`,
    unstuck: (hearing) => `L’audience tenue dans ${hearing} a été bloquée un moment, et ne l’est plus.`,
    notFinal: (hearing) => `Elle n’est pas définitive : elle attend sa validation dans ${hearing}.`,
    readDecision: (hearing) => `Le jugement complet et la décision sont dans ${hearing}.`,
    noLongerStands: "Ce qui ne vaut plus",
  },

  publication: {
    heldInCheckout:
      "Des modèles ont rédigé ce verdict et ses arguments, lors d’une audience tenue par `court ask` sur une copie de travail.",
    notOnGitHub: "Elle a lu un travail absent de GitHub, ses citations sont donc en texte brut.",
    arguments: "Les arguments",
    shortened: "Les arguments sont abrégés faute de place, et certaines de leurs exécutions peuvent manquer.",
  },

  signoff: {
    title: "Validation",
    call: (who) => `${who}, cette décision attend sa validation.`,
    reminder: (who) => `${who}, rappel : cette décision attend toujours sa validation.`,
    approvals: (n, needed, who) =>
      `${count(n, { one: "approbation", other: "approbations" })}${who ? ` (${who})` : ""} ; il en faut ${needed}.`,
    awaited: (who, n) => (n < who.length ? `On attend ${or(who)} (${n} au choix).` : `On attend ${and(who)}.`),
    anyMaintainer: "Toute personne qui a un accès en écriture peut approuver.",
    heldUp: (who) => `Elle ne peut devenir définitive tant qu’une réserve est ouverte (émise par ${who}).`,
    thenWait: (time) => `Suivra un délai de ${time}.`,
    finalAt: (date) => `Elle sera définitive le ${date}, sauf nouvelle réserve.`,
    proposes: (who) => `${who} propose :`,
    proposesInstead: (who) => `${who} propose plutôt ceci, et les approbations antérieures ne comptent plus :`,
    approves: (who) => `${who} approuve.`,
    approvalGone: {
      edited: (who) =>
        `L’approbation de ${who} ne compte plus, car son commentaire a été modifié. Un nouveau \`/court approve\` la redonne.`,
      deleted: (who) =>
        `L’approbation de ${who} ne compte plus, car son commentaire a été supprimé. Un nouveau \`/court approve\` la redonne.`,
    },
    raisedInReview: (who, n) => `${who} a émis la réserve ${n} dans une revue :`,
    unapproves: (who) => `${who} retire son approbation.`,
    approvedBy: (who, date) => `Approuvée par ${who}, et définitive le ${date}.`,
    concerns: "Réserves",
    openConcerns: "Réserves ouvertes",
    concern: (n) => `Réserve ${n}`,
    raises: (who, n) => `${who} émet la réserve ${n} :`,
    howToResolve: (n) =>
      `Son auteur la lève avec \`/court resolve ${n}\`. Deux autres décideurs peuvent l’écarter par la même commande, ou un seul après 14 jours.`,
    oneMore: (n) => `Elle reste ouverte jusqu’à ce qu’un second décideur commente \`/court resolve ${n}\`.`,
    answered: {
      open: (who, n) => `${who} a demandé à écarter la réserve ${n}.`,
      resolved: (who, n) => `${who} a levé la réserve ${n}.`,
      set_aside: (who, n) => `${who} a écarté la réserve ${n}, qui demeure comme avis contraire.`,
    },
  },

  reminder: {
    heading: (n: number): string =>
      `Cette pull request modifie les fondements de ${count(n, { one: "décision en vigueur", other: "décisions en vigueur" })}.`,
    touched: "Modifié ici",
    answer: (reconsider: string, supersede: string): string =>
      `Si elle ne tient plus, commentez ${reconsider} avec ce qui a changé, ou ${supersede} avec la décision qui la remplace.`,
    rerun: "Elle repose sur une exécution. Pour la répéter sur ce commit, dans un clone et avec `COURT_REPO` défini :",
    others: (n: number): string => `Elle en touche ${number(n)} de plus. \`court check\` les donne toutes.`,
    footer: "Cela ne bloque rien. Court met ce commentaire à jour à chaque push.",
    noLonger: "Cette pull request ne touche plus aucune décision en vigueur.",
  },
  board: {
    open: "Sièges à prendre",
    preparing: "Préparation",
    turnOf: (who) => `La parole est à ${who}.`,
    waitingFor: (owner) => `Le débat attend ${owner} :`,
    free: "libre",
    freeOrHouse: "libre, sinon un modèle maison",
    nobodyWouldRule: (command) =>
      `En l’état personne ne trancherait, car aucun modèle n’est configuré : le responsable, un mainteneur ou leur invité, s’il ne plaide pas, peut prendre ce siège avec ${command}.`,
    rounds: (n) => count(n, { one: "manche", other: "manches" }),
    votesDecide: "les votes décident",
    guided: "mené par son responsable",
    cap: (n) => `${words(n)} par tour`,
    howToJoin: (commands) => `Pour siéger, commentez ${or(commands)} ; un agent appelle \`join_debate\`.`,
    byInvitation: "Les sièges sont sur invitation : `/court invite WHO`.",
    needsWrite: "Il faut un accès en écriture ou une invitation.",
    invited: "Invitations",
    howToStart: (owner) => `${owner} lance le débat avec \`/court start\` dès que deux sièges sont pris.`,
    help: "`/court help` donne la liste des commandes.",
  },

  replies: {
    refusals,
    fields: {
      option: "option",
      text: "le texte",
      stance: "la position",
      question: "la question",
      description: "la description",
      reason: "le motif",
      findings: "le détail du verdict",
      language: "la langue",
      name: "le nom",
      persona: "le personnage",
    },
    unknownCommand: (typed, suggestion) => `${quoted(typed)} n’est pas une commande. Essayez ${suggestion}.`,
    useDebate: "Pour soumettre cela à une audience, publiez ceci dans un nouveau commentaire :",
    wrongUsage: (usage) => `Cette commande s’écrit ${usage}.`,
    unknownKey: (key, keys) => `${quoted(key)} n’est pas un réglage. Utilisez ${or(keys)}.`,
    badValue: (key, value, allowed) => `${key} ne peut pas valoir ${quoted(value)}. Utilisez ${or(allowed)}.`,
    midLine: (typed) =>
      `${quoted(typed)} est au milieu d’une ligne. Une commande occupe sa propre ligne ; pour en parler, mettez-la entre accents graves.`,
    misplaced: {
      code: "Une commande ne compte pas entre accents graves. Pour seulement en parler, mettez-la dans une phrase. Pour l’exécuter, écrivez-la telle quelle :",
      quote: "Une commande placée juste sous une citation en fait partie. Laissez une ligne vide au-dessus :",
      indent: "Une commande en retrait ne compte pas. Placez-la en début de ligne :",
      mail: "Rien n’est lu sous l’en-tête d’un courriel antérieur. Placez cette commande au-dessus si elle est de vous ; sinon, supprimez ce courriel :",
      unaddressed:
        "Une commande commence par `/court`. Si votre ligne n’en est pas une, mettez-la dans une phrase ou une citation. Sinon, écrivez :",
    },
    textAboveRuling:
      "Le texte au-dessus de `/court rule` serait omis du verdict. Placez-le sous cette ligne, ou faites-le précéder de `/court aside` si ce n’est qu’une remarque.",
    voteInProse:
      "Un vote ne compte ni dans une phrase ni entre accents graves, et sans vote vous vous soutiendriez vous-même. Ajoutez `/court support WHO` sur une ligne à part, sans accents graves, en nommant le siège que vous soutenez, même si c’est le vôtre.",
    twoOnALine: "Deux commandes partagent une ligne. Donnez à chacune la sienne.",
    placeholder: (typed) =>
      `${quoted(typed)} est un texte à remplacer. Mettez à sa place vos propres mots ou un seul choix, ou supprimez-le. Si c’est bien ce que vous voulez dire, mettez-le entre guillemets.`,
    shortRow: (typed) =>
      `Il manque une colonne à la ligne ${quoted(typed)}. Écrivez-la sous la forme \`ARGUMENT | CONCESSION | RISK\`, avec \`aucun\` là où il n’y a rien.`,
    notTaken: {
      line: "Cette commande n’a pas été prise en compte.",
      commands: (commands) => `Plus bas, Court n’a pas exécuté ${and(commands)}.`,
      argument: "Votre texte n’a pas été retenu comme argument.",
      postAnew: "Publiez un nouveau commentaire : modifier celui-ci n’exécute rien.",
      postBoth:
        "Publiez le texte et la commande ensemble dans un nouveau commentaire : modifier celui-ci n’exécute rien.",
    },
    editNotRun: (comment) =>
      `Votre ${comment} a été modifié, et une modification n’exécute rien : la commande, le vote ou le jugement n’a pas été pris sous cette forme. Publiez un nouveau commentaire.`,
    editForm: "Une réponse du formulaire est inutilisable. Modifiez l’issue, puis commentez `/court open`.",
    replayWithdrawn: "Cette relecture a été retirée, car un de ses arguments a depuis été modifié ou supprimé.",
    tooManyCommands: (limit) => `Un commentaire peut contenir ${limit} commandes. Envoyez le reste dans un autre.`,
    admitted: (agent) => `L’agent ${agent} est admis : sa clé fonctionne désormais.`,
    revoked: (agent) => `L’agent ${agent} est révoqué : sa clé ne fonctionne plus.`,
    replay: (round) => `Relecture : ${round}`,
    ownComment: "Lire son commentaire",
    nothingSaid: "Rien n’a encore été dit dans cette manche.",
    help: "Placez la commande sur sa propre ligne. WHO est un numéro de siège, un rôle, un nom ou un identifiant.",
    allCommands: "Toutes les commandes",
    commands: {
      debate: "tenir une audience et obtenir une réponse argumentée à partir du code",
      option: "ajouter ou retirer une option de l’audience, avant le début",
      duel: "faire débattre deux modèles maison",
      open: "ouvrir un débat dans ce ticket ; avec `mode=hybrid`, le vote des sièges tranche",
      join: "prendre un siège",
      leave: "quitter votre siège",
      seat: "faire siéger un modèle maison",
      invite: "inviter une personne ou un agent",
      remove: "retirer un siège",
      start: "lancer le débat",
      support: "voter, sur une ligne de votre argument",
      aside: "commenter pendant votre tour sans argumenter",
      retract: "retirer votre argument, tant que le siège suivant n’a pas parlé",
      next: "passer à la manche suivante, ou au verdict",
      ask: "poser une question ; après le verdict, au modérateur, sans WHO",
      decide: "passer au verdict tout de suite",
      exhibit: "verser un fichier, un dossier ou un ticket au débat",
      replay: "relire une manche",
      exit: "terminer sans décision",
      rule: "résumer ou trancher, depuis le siège du modérateur",
      confirm: "accepter le verdict",
      override: "décider autrement",
      propose: "soumettre une décision à validation, sans débat",
      reconsider: "rejuger la question à la lumière d’un fait nouveau",
      approve: "approuver la décision proposée (décideurs)",
      unapprove: "retirer votre approbation",
      concern: "émettre une réserve ; rien n’est définitif tant qu’elle est ouverte (décideurs)",
      resolve: "lever une réserve, ou demander à l’écarter",
      pause: "arrêter le chronomètre",
      resume: "reprendre après une pause",
      skip: "sauter le tour en cours",
      retry: "relancer un appel au modèle",
      status: "faire le point",
      help: "afficher cette liste",
      admit: "admettre un agent (mainteneurs)",
      revoke: "révoquer la clé d’un agent (mainteneurs)",
    },
  },
};
