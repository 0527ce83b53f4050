//! The words of a worksheet, which Moodle writes in the instructor's language. English comes first.
//! The others follow Moodle's language packs.

/// What stands in the name of each folder in a download, in any language.
pub const MARKER: &str = "_assignsubmission_";

pub const IDENTIFIER: &[&str] =
    &["identifier", "identifiant", "identificador", "identificativo", "identificatie"];
pub const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
pub const GRADE: &[&str] =
    &["Grade", "bewertung", "note", "calificación", "cijfer", "nota", "valutazione", "avaliação"];
pub const MAXIMUM: &[&str] = &[
    "Maximum Grade",
    "bestwertung",
    "note maximale",
    "calificación máxima",
    "maximaal cijfer",
    "maximum cijfer",
    "nota máxima",
    "valutazione massima",
    "voto massimo",
];
pub const CHANGEABLE: &[&str] = &[
    "Grade can be changed",
    "bewertung kann geändert werden",
    "la note peut être modifiée",
    "la calificación puede ser cambiada",
    "het cijfer kan gewijzigd worden",
    "la valutazione può essere cambiata",
    "a nota pode ser alterada",
];
pub const SENT: &[&str] = &[
    "last modified (submission)",
    "zuletzt geändert (abgabe)",
    "dernière modification (travail remis)",
    "última modificación (entrega)",
    "laatst gewijzigd (inzending)",
    "ultima modifica (consegna)",
    "última modificação (envio)",
    "última atualização (submissão)",
];
pub const DUE: &[&str] = &[
    "due date",
    "fälligkeitsdatum",
    "date limite",
    "fecha de entrega",
    "uiterste inleverdatum",
    "termine consegne",
    "data de entrega",
    "data limite para submeter trabalhos",
];
pub const COMMENTS: &[&str] = &[
    "Feedback comments",
    "feedback als kommentar",
    "feedback par commentaires",
    "comentarios de retroalimentación",
    "comentários de feedback",
    "feedback tekstvak",
    "commenti",
];

/// How a status begins, in lower case.
pub const DRAFT: &[&str] = &[
    "draft",
    "entwurf",
    "brouillon",
    "borrador",
    "concept",
    "bozza",
    "trabalho em curso",
    "rascunho",
];
pub const NOTHING: &[&str] = &[
    "no submission",
    "keine abgabe",
    "pas de travail",
    "non remis",
    "sin entrega",
    "no entregado",
    "geen ingestuurde",
    "geen inzending",
    "nessuna consegna",
    "não submetido",
    "nenhuma submissão",
];
pub const REOPENED: &[&str] =
    &["reopened", "erneut geöffnet", "rouvert", "reabierto", "heropend", "riaperto", "reaberta"];
pub const SUBMITTED: &[&str] = &[
    "submitted",
    "zur bewertung",
    "remis",
    "enviado",
    "opdracht ingestuurd",
    "consegnato",
    "submetido",
];

pub const NO: &[&str] = &["no", "nein", "non", "nee", "não"];
pub const DEFAULT_GROUP: &[&str] = &[
    "Default group",
    "Default team",
    "Standard-Gruppe",
    "Groupe par défaut",
    "Grupo predeterminado",
    "Standaard groep",
    "Gruppo di default",
    "Grupo predefinido",
];
