//! What holds for any name, any wrapping and any damage.

use super::*;
use crate::systems::read_label;
use ludus_course::Sent;
use proptest::collection::vec;
use proptest::prelude::*;

const FILE: &str = "[a-z0-9_ é-]{1,12}\\.[a-z]{2,3}";

#[test]
fn a_time_with_white_space_is_not_blackboards() {
    assert_eq!(read_label("F_a_attempt_2030-\n1-31-23-59-00.txt"), None);
}

proptest! {
    #![proptest_config(crate::seeded_tests())]

    #[test]
    fn a_moodle_name_reads_back(name in "\\PC{1,9}", id in "[0-9]{1,7}", file in FILE) {
        let text = format!("{name}_{id}_assignsubmission_file_{file}");
        let label = read_label(&text).unwrap();
        prop_assert_eq!((label.sender.name, label.sender.participant, label.file), (Some(name), Some(id), file));
    }

    #[test]
    fn a_canvas_name_reads_back(name in "[a-zé-]{5,12}", late: bool, id in "[0-9]{1,7}", file in FILE) {
        let text = format!("{name}{}_{id}_99_{file}", if late { "_LATE" } else { "" });
        let label = read_label(&text).unwrap();
        prop_assert_eq!((label.is_late, label.serial), (late, Some(99)));
        prop_assert_eq!((label.sender.name, label.sender.canvas_id, label.file), (Some(name), Some(id), file));
    }

    #[test]
    fn a_blackboard_name_reads_back(heading in "\\PC{1,9}(_attempt)?_[a-z]{1,5}", day in 1..=28i8, file in FILE) {
        let text = format!("{heading}_attempt_2030-02-{day:02}-23-59-00_{file}");
        let sent = jiff::civil::date(2030, 2, day).at(23, 59, 0, 0);
        let label = read_label(&text).unwrap();
        prop_assert_eq!((label.key.id(), label.sent, &label.file), (&*heading, Some(Sent::Local(sent)), &file));
    }

    #[test]
    fn a_brightspace_name_reads_back(name in "[A-Z][a-zé]{1,5}(-| )[A-Z][a-z]{1,5}", hour in 0..24i8, minute in 0..60i8, file in FILE) {
        let sent = jiff::civil::date(2030, 3, 5).at(hour, minute, 0, 0);
        let label = read_label(&format!("4021-77 - {name} - {} - {file}", sent.strftime("%b %-d, %Y %-I%M %p"))).unwrap();
        prop_assert_eq!((label.key.id(), label.sent), ("4021", Some(Sent::Local(sent))));
        prop_assert_eq!((label.sender.name, label.file), (Some(name), file));
    }

    #[test]
    fn any_name_is_safe(name in "(_|\\.|/|\\.rs|-1|anon|LATE|_attempt_| - |1-2|Mar 5, 2030 905|_assignsubmission_|\\PC){0,12}") {
        prop_assert!(read_label(&name).is_none_or(|label| name.ends_with(&label.file)));
    }

    #[test]
    fn any_wrapping_opens_to_the_same_work(layers in vec(("([a-zé ]{1,2}/){0,3}", any::<bool>()), 0..=2)) {
        let mut archive = zip(CLEAN);
        for (folders, zipped) in layers {
            let files: &Sample = &[(&format!("{folders}work.zip"), &archive), ("._work.zip", OTHER)];
            archive = if zipped { zip(files) } else { tar_gz(files) };
        }
        prop_assert_eq!(open(&[("work.zip", &archive)]), Ok(clean()));
    }

    #[test]
    fn damage_is_one_students_problem(zipped: bool, at: prop::sample::Index, byte: u8) {
        let mut damaged = if zipped { zip(CLEAN) } else { tar_gz(CLEAN) };
        *at.get_mut(&mut damaged) = byte;
        let class = folder(&[("ada.zip", &damaged), ("bo.zip", &zip(CLEAN))]);
        let found = found_in(&class);
        prop_assert!(found[0].open().err().is_none_or(|evaluation| evaluation.status == Status::NeedsAttention));
        prop_assert_eq!(found[1].open().ok(), Some(clean()));
    }
}
