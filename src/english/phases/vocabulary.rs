//! The lists, by what they help to read.

use super::Words;

pub const PHASE: Words = Words("phase");
pub const PHASES: Words = Words("phase|phases");
pub const SKILL: Words = Words("skill");
pub const SKILLS: Words = Words("skills|members");
pub const CONTRACT: Words = Words("contract|handoff");
pub const CONTRACTS: Words = Words("contract|contracts|handoff|handoffs|hand");
pub const AND: Words = Words("and");
pub const THE: Words = Words("the");

// Whose phase it is.
/// Cues of a stance that, beside a phase, tell what happens in it or where it lies in the pipeline.
pub const IN_COURSE: Words = Words(
    "upstream|previous|merged|dropped|removed|deleted|archived|consolidated|folded|absorbed|absorbs|\
     replaces|replaced|held|had|added|initially|external|official|companion|milestones|breaking",
);
/// Owners that a skill may itself belong to.
pub(super) const EMPLOYERS: Words = Words("team|project|program|programme");
pub const OLD_SOURCES: Words =
    Words("old|older|former|formerly|earlier|legacy|edition|editions|archived");
pub const REPORTED: Words =
    Words("call|calls|their|edition|editions|version|versions|ago|history|historically");
pub const PLAN_KEYS: Words =
    Words("roadmap|rollout|timeline|client|customer|milestones|programme|program");
/// Words by which a number is another's, however often it happens to be the speaker's too.
pub const RELATIONS: Words = Words(
    "from|to|before|after|next|previous|input|inputs|source|target|feeds|reads|consumed|used|needs|\
     until|see|upstream|downstream",
);

// Names beside a number.
pub const APPOSED: Words = Words(", the|,|/");
pub const EQUATED: Words =
    Words(",|, which is|( that is|, that is|( that ' s|is|, i.e .|( i.e .|, aka|, our");
pub const MEMBER_JOINTS: Words = Words("' s|skill");
pub const HOLDS: Words = Words("has|holds|contains|:|(|—|–|-");
pub const NAME_KEYS: Words = Words("name|phase_name");

// The titles of columns.
pub const NUMBER: Words = Words("#|no|no.|number");
pub const PHASE_COLUMNS: Words = Words(
    "phase|#|no|no.|number|phase #|phase no.|phase number|belongs to|part of|runs in|in phase",
);
pub const NAMING: Words = Words("name|title");
pub const NAMED_COLUMNS: Words = Words("skill|command|folder|phase|stage");
pub const END_COLUMNS: Words = Words("from|to|producer|consumer");
pub const MEASURE_COLUMNS: Words = Words("name|count|skills|weeks|days");
pub const COUNT_KEYS: Words = Words("total|max|min|num");

// A skill's own identity and output.
pub const PHASE_KEYS: Words =
    Words("phase|phase_number|phase_id|current_phase|this_phase|produced_in_phase");
pub const ID_KEYS: Words =
    Words("skill_id|skillid|skill-id|skill|id|skill_number|produced_by|agent_id");
pub const ACTORS: Words = Words("skill|agent");
pub const SUMMARY_KEYS: Words = Words("description :|title :");
/// Words that may stand beside a number in a line that only says which skill this is.
pub const IDENTITY: Words = Words(
    "phase|skill|id|step|leaf|lane|track|number|position|part|of|in|belongs|to|runs|sits|ref",
);
/// Tags that hold a skill's own prompt.
pub const OWN_TAGS: Words = Words("role|persona|identity|system|prompt|instructions");
pub const OWN_RECORDS: Words =
    Words("output|outputs|result|metadata|meta|header|provenance|returns|response|emits|produces");
pub const INPUTS: Words = Words("input|inputs");
/// Words by which a record is about another skill.
pub const OTHER_RECORDS: Words = Words(
    "input|inputs|upstream|downstream|previous|prior|next|source|target|from|to|handoff|consumer|\
     consumes|consumed|depends|requires|feeds|reads|route|after|before|by|for|on",
);

// Ids.
pub const ID_LABELS: Words = Words("id|ref");
pub const ID_JOINTS: Words = Words("skill|id|step");
pub const POINTERS: Words = Words("from|see|via|feeds");
pub const VERSION: Words = Words("version");
/// Words before an id that do not stand for a skill.
pub const NO_NOUNS: Words = Words("phase|step|ref|number|code|version|the|are");

// Contracts.
pub(super) const FROM: Words = Words(
    "from|source|producer|producing|produced|written|writer|sender|origin|sent|upstream|giver|given|\
     provider|provided|issuer|issued|emitter|emitted|issuing|sending",
);
pub(super) const TO: Words = Words(
    "to|target|consumer|consuming|consumed|read|reader|receiver|destination|recipient|received|\
     downstream|taker|taken|accepted|receiving",
);
pub(super) const PAIR_LABELS: Words =
    Words("handoff|hands|transition|direction|boundary|flow|phases");
pub const BETWEEN: Words = Words("between");
pub const OTHER_TIMES: Words = Words("earlier|previous|later|next|then|again");
pub const DIGRESSIONS: Words = Words("and|but|while|phase|earlier|later|again");
/// What may stand between "Contract 2" and its phases.
pub const FILLER: Words = Words(
    "from|which|that|hands|carries|joins|links|connects|covers|passes|takes|goes|runs|is|the|handoff|\
     between|for|off|over|and|by",
);

// The document that lists the phases.
pub const TAXONOMY: Words = Words("taxonomy");
pub const TAXONOMY_NAMES: Words = Words("taxonomy|phases");
pub const TAXONOMY_TITLES: Words = Words("taxonomy|model|definitions|map");
pub const NUMBER_COLUMNS: Words = Words("phase|number|no|id");
pub const NAME_COLUMNS: Words = Words("name|title|phase");
pub const OBJECTIVES: Words = Words("objective|purpose|goal|question|description|summary|outcome");
/// Words for a list of phases that is somebody's plan.
pub const PLANS: Words = Words("roadmap|plan|plans|timeline|example|examples|future");

// Patterns over the notation of keys and headings.
pub const PHASE_WORD: &str = r"(?i-u:phase)";
pub const AFTER_KEY: &str = r#"^(?i-u:s|[_ -]?(?:number|num|no|id))?["'*`]* ?[:=](?: *\{[^{}\n]*"const":)?[*` \t\xa0]*["'\[]?"#;
pub const CONTINUATION: &str =
    r"^(?:[\s>]*(?:→|⟶|⇒|-+>|=>|–|/|\+|&)\s*|-|,?[\s>]+(?:and|or|to|through|thru)[\s>]+|,[\s>]*)";
pub const END_KEY: &str =
    r#"(?im-u)(?:^[ \t*-]*|[{,] *)"?(from|to|source|target|producer|consumer)["*]*:[* ]*"?(-?\d)"#;
pub const CONTRACT_PAIR: &str =
    r"[Cc]ontract\s+[0-9]{1,2}[*:(\s]+(-?[0-9]{1,2})\s*(?:→|->)\s*(-?[0-9]{1,2})";
pub const CONTRACT_NUMBER: &str = r"(?i-u)\b(?:contract|hand-?off)(?u:[ \t\xa0_-])?C?(\d{1,2})\b";
pub const RECORD_NUMBER: &str =
    r#"(?i-u)\b(?:id|contract|number|contract_id)"?: *"?(?:contract[ _-]?|C)?(\d{1,2})\b"#;
pub const CONTRACT_HEADING: &str = r"(?i)^[^a-z]*(?:[a-z-]+ )?(?:contract|hand-?off)[\s-]*(?:C|#)?([0-9]{1,2})(?-u:\b)(?:.*?(?:phases?\s*|(?-u:\b)P)|[^0-9a-z-]*(?:- )?)([-−]?[0-9]{1,2})(?-u:\b)[^0-9]*?(?:→|⟶|➜|➔|⇒|-+>|=>| to |–)[^0-9]*?([-−]?[0-9]{1,2})(?-u:\b)";
