//! The words of a worksheet, which Moodle writes in the instructor's language. English comes first.

/// What stands in the name of each folder in a download, in any language.
pub const MARKER: &str = "_assignsubmission_";

pub const IDENTIFIER: &[&str] =
    &["identifier", "identifiant", "identificador", "identificativo", "identificatie"];
pub const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
pub const GRADE: &[&str] =
    &["Grade", "bewertung", "note", "calificación", "cijfer", "nota", "valutazione"];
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
];
pub const SENT: &[&str] = &[
    "last modified (submission)",
    "zuletzt geändert (abgabe)",
    "dernière modification (travail remis)",
    "última modificación (entrega)",
    "laatst gewijzigd (inzending)",
    "ultima modifica (consegna)",
    "última modificação (envio)",
];
pub const DUE: &[&str] = &[
    "due date",
    "fälligkeitsdatum",
    "date de remise",
    "fecha de entrega",
    "uiterste inleverdatum",
    "termine consegne",
    "data de entrega",
];
pub const COMMENTS: &[&str] = &[
    "Feedback comments",
    "feedback als kommentar",
    "feedback par commentaires",
    "comentarios de retroalimentación",
    "comentários de feedback",
];

/// How a status begins, in lower case.
pub const DRAFT: &[&str] =
    &["draft", "entwurf", "brouillon", "borrador", "kladwerk", "bozza", "rascunho"];
pub const NOTHING: &[&str] = &[
    "no submission",
    "reopened",
    "keine abgabe",
    "erneut geöffnet",
    "pas de travail",
    "sin entrega",
    "reabierto",
    "geen ingestuurde",
    "heropend",
];
pub const SUBMITTED: &[&str] =
    &["submitted", "zur bewertung", "remis", "enviado", "opdracht ingestuurd", "consegnato"];

pub const NO: &[&str] = &["no", "nein", "non"];
pub const DEFAULT_GROUP: &[&str] = &[
    "Default group",
    "Default team",
    "Standard-Gruppe",
    "Groupe par défaut",
    "Grupo por defecto",
    "Grupo predefinido",
];
